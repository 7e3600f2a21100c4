// Classes that are implemented in another file, so that sends to them cannot be inlined.
#import <objc/NSObject.h>

typedef struct {
  double low, high;
} Range;

typedef struct {
  long words[5];
} Digest;

extern long live_entries, computations, rejections;

@interface Entry : NSObject
@property(nonatomic) long key;
@property(nonatomic, strong) Entry *next;
+ (Entry *)entryWithKey:(long)key;
- (long)weight;
- (long)chainLength;
- (long)weightOf:(Entry *)other;
- (BOOL)hasKey:(long)key;
@end

@interface Table : NSObject
@property(nonatomic, strong) Entry *first;
@property(nonatomic, strong) id kept;
- (Entry *)entryForKey:(long)key;
/// Throws the table itself if there is none.
- (Entry *)requiredEntryForKey:(long)key;
/// Computed once for each key in a row.
- (long)cachedSquareOf:(long)key;
- (long)sumOfSquare:(long)key andWeight:(Entry *)entry;
- (Range)rangeAround:(Entry *)entry;
- (Digest)digestOf:(Entry *)entry;
- (float)scaled:(Entry *)entry by:(float)factor plus:(signed char)offset;
- (long)keyOnceItIsNot:(long)key;
- (long)weightOfFirst;

- (id)either:(id)first or:(id)second;
- (void)keep:(id)object;
- (long)keyAfterClearing:(Entry *)entry;
- (SEL)commandWith:(id)object;
- (id)lastOf:(id)first, ...;
- (id)pick:(long)place a:(id)a b:(id)b c:(id)c d:(id)d e:(id)e f:(id)f g:(id)g h:(id)h;
- (id)after:(Range)range digest:(Digest)digest take:(id)object;
- (void)swallow:(id)__attribute__((ns_consumed)) object;
- (Entry *)newEntry;
@end
