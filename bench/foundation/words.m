// Counts word frequencies in a generated text and ranks the words.
#import <Foundation/Foundation.h>

#define SEED 2463534242U
#include "random.h"

static NSString *makeText(unsigned lines) {
  NSMutableArray *vocabulary = [NSMutableArray array];
  for (unsigned i = 0; i < 5000; i++) {
    char word[16] = {0};
    for (unsigned j = 0, n = 2 + pick(11); j < n; j++)
      word[j] = (char)('a' + pick(26));
    [vocabulary addObject:@(word)];
  }
  NSMutableString *text = [NSMutableString string];
  for (unsigned i = 0; i < lines; i++) {
    for (unsigned j = 0; j < 12; j++) {
      NSString *word = vocabulary[pick(1 + pick(1 + pick(5000)))];
      [text appendString:j == 0 ? word.capitalizedString : word];
      [text appendString:j == 11 ? @".\n" : pick(8) ? @" " : @", "];
    }
  }
  return [text copy];
}

int main(int argc, char **argv) {
  long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 13;
  uint64_t sum = 0;
  @autoreleasepool {
    NSString *text = makeText(4000);
    NSCharacterSet *punctuation = [NSCharacterSet punctuationCharacterSet];
    for (int r = 0; r < rounds; r++) {
      @autoreleasepool {
        NSMutableDictionary<NSString *, NSNumber *> *counts = [NSMutableDictionary dictionary];
        for (NSString *line in [text componentsSeparatedByString:@"\n"]) {
          @autoreleasepool {
            for (NSString *token in [line componentsSeparatedByString:@" "]) {
              NSString *word = [token stringByTrimmingCharactersInSet:punctuation].lowercaseString;
              if (word.length)
                counts[word] = @(counts[word].intValue + 1);
            }
          }
        }
        NSArray *ranked = [counts.allKeys sortedArrayUsingComparator:^(id a, id b) {
          NSComparisonResult order = [counts[b] compare:counts[a]];
          return order != NSOrderedSame ? order : [(NSString *)a compare:b];
        }];
        for (NSString *word in ranked) {
          for (const char *c = word.UTF8String; *c; c++)
            sum = sum * 131 + (unsigned char)*c;
          sum += counts[word].unsignedIntValue;
        }
      }
    }
  }
  printf("words %016llx\n", (unsigned long long)sum);
  return 0;
}
