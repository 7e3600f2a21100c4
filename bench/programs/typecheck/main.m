// Infers the types of random functional programs: unification, chained scopes and class tests.
#include "../../harness.h"
#include "Term.h"

enum { NAMES = 4, DEFINITIONS = 300 };

@interface Log : NSObject <CheckerDelegate>
@property(nonatomic) unsigned long digest;
@end

@implementation Log
- (void)expectedType:(Type *)expected butFound:(Type *)found {
  self.digest = self.digest * 33 + [expected fingerprint] - [found fingerprint];
}
- (void)foundUnknownName:(int)name {
  self.digest += name;
}
@end

static Term *random_term(int depth) {
  Class leaves[] = {[Term class], [Reference class], [Reference class]};
  Class branches[] = {[Lambda class], [Call class],       [Let class],
                      [Pair class],   [Comparison class], [Conditional class]};
  BOOL leaf = depth == 0 || random_below(6) == 0;
  Term *term = [[(leaf ? leaves[random_below(3)] : branches[random_below(6)]) alloc] init];
  term.name = (int)random_below(NAMES);
  if (leaf)
    return term;
  term.first = random_term(depth - 1);
  if (![term isKindOfClass:[Lambda class]])
    term.second = random_term(depth - 1);
  if ([term isKindOfClass:[Conditional class]])
    term.third = random_term(depth - 1);
  return term;
}

static long run(long edits) {
  List<Term *> *module = [List list];
  for (int i = 0; i < DEFINITIONS; i++) {
    Term *definition = [Lambda new];
    definition.first = random_term(5);
    [module addObject:definition];
  }
  Log *log = [Log new];
  Checker *checker = [Checker new];
  checker.delegate = log;
  while (edits--) {
    Term *edited = module[random_below(DEFINITIONS)];
    edited.first = random_term(5);
    for (Term *definition in module)
      @autoreleasepool {
        Type *type = [definition typeInScope:nil checker:checker];
        log.digest += [type fingerprint];
      }
  }
  return log.digest % 1000000007;
}

int main(void) { return measure(run, 190); }
