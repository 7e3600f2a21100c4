; A guard after a join is merged on the edges that know its receiver.
; RUN: %opt -passes=objcfast-split-guards,objcfast-merge-guards,objcfast-verify %s \
; RUN:   | %opt -passes=objcfast-drop-evidence,simplifycfg \
; RUN:   | FileCheck %s --implicit-check-not='call {{.*}}@objcfast.'

; CHECK-LABEL: define void @one_arm_calls(
; CHECK: @objcfast.guard(ptr %p, {{.*}} @width, {{.*}} @height,
; CHECK: call void @unknown()
; CHECK-NEXT: @objcfast.guard(ptr %p, {{.*}} @height,
define void @one_arm_calls(ptr %p, i1 %rare) #0 {
  %first = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @width, ptr @imp, ptr null) #1
  br i1 %first, label %fast, label %exit, !prof !0
fast:
  br i1 %rare, label %call, label %join
call:
  call void @unknown()
  br label %join
join:
  %second = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @height, ptr @imp, ptr null) #1
  br i1 %second, label %done, label %exit, !prof !0
done:
  store i8 0, ptr @width
  ret void
exit:
  ret void
}

; The loop is left with one guard, and still reads memory again.
; CHECK-LABEL: define void @two_in_a_loop(
; CHECK: @objcfast.guard(ptr %p, {{.*}} @width,
; CHECK: call void @objcfast.poll()
; CHECK-NEXT: call void @unknown()
; CHECK-NEXT: @objcfast.guard(ptr %p, {{.*}} @height, {{.*}} @width,
define void @two_in_a_loop(ptr %p, i1 %again) #0 {
  br label %header
header:
  call void @objcfast.poll()
  %first = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @width, ptr @imp, ptr null) #1
  br i1 %first, label %body, label %exit, !prof !0
body:
  call void @unknown()
  %second = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @height, ptr @imp, ptr null) #1
  br i1 %second, label %latch, label %exit, !prof !0
latch:
  br i1 %again, label %header, label %exit
exit:
  ret void
}

; A loop's only guard is tested in every iteration.
; CHECK-LABEL: define void @one_in_a_loop(
; CHECK: header:
; CHECK-NEXT: call void @objcfast.poll()
; CHECK-NEXT: @objcfast.guard(ptr %p,
define void @one_in_a_loop(ptr %p, i1 %again) #0 {
  br label %header
header:
  call void @objcfast.poll()
  %only = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @width, ptr @imp, ptr null) #1
  br i1 %only, label %latch, label %exit, !prof !0
latch:
  br i1 %again, label %header, label %exit
exit:
  ret void
}

@width = external global i8
@height = external global i8
declare i1 @objcfast.guard(ptr, ...)
declare void @objcfast.poll()
declare void @imp()
declare void @unknown()

attributes #0 = { "objcfast-guarded" }
attributes #1 = { "objcfast-declared"="-Box" }
!0 = !{!"branch_weights", i32 2000, i32 1}
