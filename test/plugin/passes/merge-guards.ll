; A guard joins an earlier one on its receiver, unless something between them may make that untrue.
; RUN: %opt -passes=objcfast-merge-guards,objcfast-verify %s | FileCheck %s
@width = external global ptr
@height = external global ptr
@class = external global ptr

; CHECK-LABEL: define i1 @merged(
; CHECK-NEXT: @objcfast.guard(ptr %p, {{.*}} @width, {{.*}} @height,
; CHECK: @objcfast.implied_guard(ptr %p, {{.*}} @height,
; CHECK-NEXT: ret i1 true
define i1 @merged(ptr %p) #0 {
  %first = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @width, ptr @imp, ptr null)
  br i1 %first, label %fast, label %exit, !prof !0
fast:
  %ivar = getelementptr i8, ptr %p, i64 8
  store i64 1, ptr %ivar
  %second = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @height, ptr @imp, ptr null)
  ret i1 %second
exit:
  ret i1 false
}

; CHECK-LABEL: define i1 @other_receiver(
; CHECK: ret i1 %second
define i1 @other_receiver(ptr %p, ptr %q) #0 {
  %first = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @width, ptr @imp, ptr null)
  br i1 %first, label %fast, label %exit, !prof !0
fast:
  %second = call i1 (ptr, ...) @objcfast.guard(ptr %q,
      i8 0, i1 false, ptr null, ptr @height, ptr @imp, ptr null)
  ret i1 %second
exit:
  ret i1 false
}

; CHECK-LABEL: define i1 @unknown_call(
; CHECK: ret i1 %second
define i1 @unknown_call(ptr %p) #0 {
  %first = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @width, ptr @imp, ptr null)
  br i1 %first, label %fast, label %exit, !prof !0
fast:
  call void @unknown()
  %second = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @height, ptr @imp, ptr null)
  ret i1 %second
exit:
  ret i1 false
}

; CHECK-LABEL: define i1 @release(
; CHECK: ret i1 %second
define i1 @release(ptr %p, ptr %q) #0 {
  %first = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @width, ptr @imp, ptr null)
  br i1 %first, label %fast, label %exit, !prof !0
fast:
  call void @objcfast.release(ptr %q)
  %second = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @height, ptr @imp, ptr null)
  ret i1 %second
exit:
  ret i1 false
}

; CHECK-LABEL: define i1 @fence(
; CHECK: ret i1 %second
define i1 @fence(ptr %p) #0 {
  %first = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @width, ptr @imp, ptr null)
  br i1 %first, label %fast, label %exit, !prof !0
fast:
  fence acquire
  %second = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @height, ptr @imp, ptr null)
  ret i1 %second
exit:
  ret i1 false
}

; CHECK-LABEL: define i1 @new_isa(
; CHECK: ret i1 %second
define i1 @new_isa(ptr %p) #0 {
  %first = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @width, ptr @imp, ptr null)
  br i1 %first, label %fast, label %exit, !prof !0
fast:
  store ptr @class, ptr %p
  %second = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @height, ptr @imp, ptr null)
  ret i1 %second
exit:
  ret i1 false
}

; CHECK-LABEL: define i1 @rare_branch(
; CHECK: ret i1 %second
define i1 @rare_branch(ptr %p, i1 %usual) #0 {
  %first = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @width, ptr @imp, ptr null)
  br i1 %first, label %fast, label %exit, !prof !0
fast:
  br i1 %usual, label %exit, label %rare, !prof !0
rare:
  %second = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @height, ptr @imp, ptr null)
  ret i1 %second
exit:
  ret i1 false
}

; CHECK-LABEL: define i1 @loop(
; CHECK: ret i1 %second
define i1 @loop(ptr %p, i1 %again) #0 {
  %first = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @width, ptr @imp, ptr null)
  br i1 %first, label %fast, label %exit, !prof !0
fast:
  br label %body
body:
  br i1 %again, label %body, label %done
done:
  %second = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @height, ptr @imp, ptr null)
  ret i1 %second
exit:
  ret i1 false
}

; CHECK-LABEL: define i1 @named_class_joins_any_guard(
; CHECK-NEXT: @objcfast.guard(ptr %p, {{.*}} @width, {{.*}} @class, ptr @height,
; CHECK: ret i1 true
define i1 @named_class_joins_any_guard(ptr %p) #0 {
  %first = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @width, ptr @imp, ptr null)
  br i1 %first, label %fast, label %exit, !prof !0
fast:
  %second = call i1 (ptr, ...) @objcfast.guard(ptr null,
      i8 0, i1 false, ptr @class, ptr @height, ptr @imp, ptr null)
  ret i1 %second
exit:
  ret i1 false
}

declare i1 @objcfast.guard(ptr, ...)
declare void @imp()
declare void @unknown()
declare void @objcfast.release(ptr)

attributes #0 = { "objcfast-guarded" }
!0 = !{!"branch_weights", i32 2000, i32 1}
