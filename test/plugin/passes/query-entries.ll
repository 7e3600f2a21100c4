; A method that usually only reads gets a copy that counts nothing, and gives up before any effect.
; RUN: %opt -passes='objcfast-query-entries,function(objcfast-ownership,objcfast-verify)' %s \
; RUN:   | %opt -passes='function(objcfast-drop-evidence),objcfast-finish-queries' \
; RUN:   | FileCheck %s --implicit-check-not='.query(ptr nonnull %0'

%method = type { ptr, ptr }

@selector = external global ptr
@methods = global { ptr, i32, i64, [5 x %method] } { ptr null, i32 5, i64 16, [5 x %method] [
    %method { ptr @cached, ptr @selector }, %method { ptr @nested, ptr @selector },
    %method { ptr @writes, ptr @selector }, %method { ptr @copies, ptr @selector },
    %method { ptr @uses_cmd, ptr @selector } ] }
@category = global { ptr, ptr, ptr, ptr } { ptr null, ptr null, ptr @methods, ptr null },
    section "__objc_cats"

; CHECK-LABEL: define internal { i1, ptr } @cached.query(ptr nonnull %0
; CHECK-NOT: {{call|store}}
; CHECK: hit:
; CHECK-NEXT: [[PART:%.*]] = insertvalue { i1, ptr } poison, ptr %value, 1
; CHECK-NEXT: [[ANSWER:%.*]] = insertvalue { i1, ptr } [[PART]], i1 true, 0
; CHECK-NEXT: ret { i1, ptr } [[ANSWER]]
; CHECK: miss:
; CHECK-NEXT: ret { i1, ptr } { i1 false, ptr poison }
define internal ptr @cached(ptr %self, ptr %cmd) #0 "objcfast-autoreleases-result" {
  %value = load ptr, ptr %self
  call void @objcfast.retain(ptr %value)
  %is_cached = icmp ne ptr %value, null
  br i1 %is_cached, label %hit, label %miss
hit:
  ret ptr %value
miss:
  store ptr %self, ptr %self
  ret ptr null
}

; CHECK-LABEL: define internal { i1, i64 } @nested.query(ptr nonnull %0
; CHECK-SAME: i32 [[DEPTH:%[0-9]+]])
; CHECK-NEXT: [[LESS:%.*]] = sub i32 [[DEPTH]], 1
; CHECK-NEXT: icmp eq i32 [[DEPTH]], 0
; CHECK: ret { i1, i64 } { i1 false, i64 poison }
; CHECK: @objcfast.query(ptr %0, ptr @selector, i32 [[LESS]])
define internal i64 @nested(ptr %self, ptr %cmd) #0 {
  %answer = call { i1, i64 } @objcfast.query(ptr %self, ptr @selector, i32 3)
  %value = extractvalue { i1, i64 } %answer, 1
  ret i64 %value
}

define internal i64 @writes(ptr %self, ptr %cmd) #0 {
  store i64 1, ptr %self
  ret i64 1
}

; Its caller gets a reference, so the retain stays.
define internal ptr @copies(ptr %self, ptr %cmd) #0 {
  call void @objcfast.retain(ptr %self)
  ret ptr %self
}

define internal ptr @uses_cmd(ptr %self, ptr %cmd) {
  ret ptr %cmd
}

declare void @objcfast.retain(ptr)
declare void @objcfast.query(ptr, ...)

attributes #0 = { "objcfast-takes-requests" }
