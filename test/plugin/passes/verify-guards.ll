; The verifier accepts a merged guard, and refuses each way of spoiling it.
; RUN: %opt -passes=objcfast-merge-guards %s -o %t.ll
; RUN: %opt -passes=objcfast-verify -disable-output %t.ll

; Unknown code runs between the two.
; RUN: sed '/^fast:/a call void @unknown()' %t.ll | %refused | FileCheck %s
; Another thread may have run.
; RUN: sed '/^fast:/a fence seq_cst' %t.ll | %refused | FileCheck %s
; The class of the object changes.
; RUN: sed '/^fast:/a store ptr %%q, ptr %%p' %t.ll | %refused | FileCheck %s
; The first guard has not taken over the expectation.
; RUN: sed '/objcfast.guard/s/@height/@width/' %t.ll | %refused | FileCheck %s
; It tests another receiver.
; RUN: sed 's/objcfast.guard(ptr %%p/objcfast.guard(ptr %%q/' %t.ll | %refused | FileCheck %s
; It has failed.
; RUN: sed 's/label %%fast, label %%exit/label %%exit, label %%fast/' %t.ll \
; RUN:   | %refused | FileCheck %s
; Its side exit comes back.
; RUN: sed 's/ret i1 false/br label %%fast/' %t.ll | %refused | FileCheck %s

; CHECK: mistake in merged: no guard that still holds has tested what this one expected
; CHECK-SAME: @objcfast.implied_guard(ptr %p,
@width = external global ptr
@height = external global ptr

define i1 @merged(ptr %p, ptr %q) #0 {
  %first = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @width, ptr @imp, ptr null)
  br i1 %first, label %fast, label %exit, !prof !0
fast:
  %second = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @height, ptr @imp, ptr null)
  ret i1 %second
exit:
  ret i1 false
}

declare i1 @objcfast.guard(ptr, ...)
declare void @imp()
declare void @unknown()

attributes #0 = { "objcfast-guarded" }
!0 = !{!"branch_weights", i32 2000, i32 1}
