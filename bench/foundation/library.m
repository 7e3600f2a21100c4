// Files books by author and tag, lends them, and queries the catalogue through key-value coding,
// predicates and sort descriptors.
#import <Foundation/Foundation.h>

#define SEED 1
#include "random.h"

@interface Author : NSObject
@property(nonatomic, copy) NSString *name;
@property(nonatomic, strong) NSMutableArray *books;
@end
@implementation Author
@end

@interface Book : NSObject
@property(nonatomic, copy) NSString *title;
@property(nonatomic, weak) Author *author;
@property(nonatomic, copy) NSSet<NSString *> *tags;
@property(nonatomic) NSInteger year;
@property(nonatomic) NSInteger loans;
@end
@implementation Book
@end

static NSArray<Author *> *makeAuthors(unsigned count) {
  NSMutableArray *authors = [NSMutableArray array];
  for (unsigned i = 0; i < count; i++) {
    Author *author = [Author new];
    author.name = [NSString stringWithFormat:@"Author number %u", i];
    author.books = [NSMutableArray array];
    [authors addObject:author];
  }
  return authors;
}

static NSArray<Book *> *makeBooks(NSArray<Author *> *authors, unsigned count) {
  NSArray *tags = @[ @"history", @"science fiction", @"poetry", @"travel", @"mathematics", @"art" ];
  NSMutableArray *books = [NSMutableArray array];
  for (unsigned i = 0; i < count; i++) {
    Book *book = [Book new];
    book.title = [NSString stringWithFormat:@"Volume %u", i];
    book.author = authors[pick((unsigned)authors.count)];
    book.tags = [NSSet setWithObjects:tags[pick(6)], tags[pick(6)], nil];
    book.year = 1900 + pick(125);
    [book.author.books addObject:book];
    [books addObject:book];
  }
  return books;
}

static uint64_t report(NSArray<Author *> *authors, NSArray<Book *> *books) {
  NSPredicate *popular =
      [NSPredicate predicateWithFormat:@"year >= %d AND loans > 1", 1900 + pick(100)];
  NSArray *ranked = [[books filteredArrayUsingPredicate:popular] sortedArrayUsingDescriptors:@[
    [NSSortDescriptor sortDescriptorWithKey:@"loans" ascending:NO],
    [NSSortDescriptor sortDescriptorWithKey:@"author.name" ascending:YES],
    [NSSortDescriptor sortDescriptorWithKey:@"title" ascending:YES]
  ]];
  uint64_t sum = 0;
  NSCountedSet *tags = [NSCountedSet set];
  for (Book *book in ranked) {
    sum = sum * 131 + book.year + book.author.name.length;
    for (NSString *tag in book.tags)
      [tags addObject:tag];
  }
  for (Author *author in authors)
    sum += [[author.books valueForKeyPath:@"@sum.loans"] unsignedIntValue];
  return sum + [tags countForObject:@"poetry"];
}

int main(int argc, char **argv) {
  long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 6;
  uint64_t sum = 0;
  for (long round = 0; round < rounds; round++) {
    @autoreleasepool {
      NSArray<Author *> *authors = makeAuthors(200);
      NSArray<Book *> *books = makeBooks(authors, 3000);
      for (int month = 0; month < 4; month++) {
        @autoreleasepool {
          for (int i = 0; i < 3000; i++)
            books[pick(1 + pick(3000))].loans++;
          sum = sum * 31 + report(authors, books);
        }
      }
    }
  }
  printf("library %016llx\n", (unsigned long long)sum);
  return 0;
}
