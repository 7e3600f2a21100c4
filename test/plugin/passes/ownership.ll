; A retain is made only where code may run that could free the object.
; RUN: %opt -passes=objcfast-ownership,objcfast-verify,objcfast-drop-evidence %s \
; RUN:   | FileCheck %s --implicit-check-not='call void @objcfast.'

; CHECK-LABEL: define i64 @only_reads(
define i64 @only_reads(ptr %a) {
  call void @objcfast.retain(ptr %a)
  %value = load i64, ptr %a
  call void @objcfast.release(ptr %a)
  ret i64 %value
}

; CHECK-LABEL: define void @inner_pair_is_covered(
; CHECK-NEXT: call void @objcfast.retain(ptr %a)
; CHECK-NEXT: call void @unknown()
; CHECK-NEXT: call void @objcfast.release(ptr %a)
define void @inner_pair_is_covered(ptr %a) {
  call void @objcfast.retain(ptr %a)
  call void @objcfast.retain(ptr %a)
  call void @unknown()
  call void @objcfast.release(ptr %a)
  call void @objcfast.release(ptr %a)
  ret void
}

; CHECK-LABEL: define void @outer_reference_is_given_away(
; CHECK-COUNT-2: call void @objcfast.retain(ptr %a)
; CHECK-NEXT: call void @consume(ptr %a)
; CHECK-NEXT: call void @objcfast.release(ptr %a)
define void @outer_reference_is_given_away(ptr %a) {
  call void @objcfast.retain(ptr %a)
  call void @objcfast.retain(ptr %a)
  call void @consume(ptr %a)
  call void @objcfast.release(ptr %a)
  ret void
}

; CHECK-LABEL: define i64 @other_release_may_free_it(
; CHECK-NEXT: call void @objcfast.retain(ptr %a)
; CHECK-NEXT: call void @objcfast.release(ptr %owner)
; CHECK: call void @objcfast.release(ptr %a)
define i64 @other_release_may_free_it(ptr %a, ptr %owner) {
  call void @objcfast.retain(ptr %a)
  call void @objcfast.release(ptr %owner)
  %value = load i64, ptr %a
  call void @objcfast.release(ptr %a)
  ret i64 %value
}

; CHECK-LABEL: define void @atomic_store_synchronises(
; CHECK-NEXT: call void @objcfast.retain(ptr %a)
; CHECK-NEXT: store atomic
; CHECK-NEXT: call void @objcfast.release(ptr %a)
define void @atomic_store_synchronises(ptr %a, ptr %flag) {
  call void @objcfast.retain(ptr %a)
  store atomic i32 0, ptr %flag unordered, align 4
  call void @objcfast.release(ptr %a)
  ret void
}

; CHECK-LABEL: define ptr @returned(
; CHECK-NEXT: call void @objcfast.retain(ptr %a)
define ptr @returned(ptr %a) {
  call void @objcfast.retain(ptr %a)
  ret ptr %a
}

; CHECK-LABEL: define void @imprecise_release_overtakes(
; CHECK-NEXT: call void @objcfast.release(ptr %other)
define void @imprecise_release_overtakes(ptr %a, ptr %other) {
  call void @objcfast.retain(ptr %a)
  call void @objcfast.release(ptr %other)
  call void @objcfast.release(ptr %a), !clang.imprecise_release !{}
  ret void
}

; CHECK-LABEL: define void @precise_release_waits(
; CHECK-NEXT: call void @objcfast.retain(ptr %a)
; CHECK-NEXT: call void @objcfast.release(ptr %other)
; CHECK-NEXT: call void @objcfast.release(ptr %a)
define void @precise_release_waits(ptr %a, ptr %other) {
  call void @objcfast.retain(ptr %a)
  call void @objcfast.release(ptr %other)
  call void @objcfast.release(ptr %a)
  ret void
}

; CHECK-LABEL: define void @side_exit(
; CHECK: exit:
; CHECK-NEXT: call void @objcfast.retain(ptr %a)
; CHECK-NEXT: call void @unknown()
; CHECK-NEXT: call void @objcfast.release(ptr %a)
define void @side_exit(ptr %a, i1 %ok) {
  call void @objcfast.retain(ptr %a)
  br i1 %ok, label %fast, label %exit, !prof !{!"branch_weights", i32 2000, i32 1}
fast:
  call void @objcfast.release(ptr %a)
  ret void
exit:
  call void @unknown()
  call void @objcfast.release(ptr %a)
  ret void
}

; CHECK-LABEL: define void @walk(
define void @walk(ptr %head) {
entry:
  call void @objcfast.retain(ptr %head)
  br label %loop
loop:
  %node = phi ptr [ %head, %entry ], [ %next, %loop ]
  %next = load ptr, ptr %node
  call void @objcfast.retain(ptr %next)
  call void @objcfast.release(ptr %node)
  %is_last = icmp eq ptr %next, null
  br i1 %is_last, label %done, label %loop
done:
  ret void
}

; CHECK-LABEL: define void @parameter_that_the_caller_may_hold(
; CHECK-NEXT: call void @objcfast.retain_unless_held(ptr %second, i32 1)
; CHECK-NEXT: call void @unknown()
; CHECK-NEXT: call void @objcfast.release_unless_held(ptr %second, i32 1)
define void @parameter_that_the_caller_may_hold(ptr %self, ptr %cmd, i64 %first, ptr %second)
    "objcfast-takes-requests" {
  call void @objcfast.retain(ptr %second)
  call void @unknown()
  call void @objcfast.release(ptr %second)
  ret void
}

; CHECK-LABEL: define void @parameter_that_is_stored(
; CHECK: call void @objcfast.retain(ptr %kept)
define void @parameter_that_is_stored(ptr %self, ptr %cmd, ptr %kept) "objcfast-takes-requests" {
  call void @objcfast.retain(ptr %kept)
  store ptr %kept, ptr %self
  ret void
}

; The reference that the phi gives away is the one to %a, and so covers no later retain.
; CHECK-LABEL: define void @inlined_result_has_two_names(
; CHECK: call void @objcfast.own(ptr %result)
; CHECK-NEXT: call void @objcfast.retain(ptr %a)
; CHECK-NEXT: call void @consume(ptr %result)
; CHECK-NEXT: call void @objcfast.retain(ptr %a)
; CHECK-NEXT: call void @unknown()
; CHECK-NEXT: call void @objcfast.release(ptr %a)
define void @inlined_result_has_two_names(ptr %a, i1 %is_found) {
entry:
  call void @objcfast.retain(ptr %a)
  br i1 %is_found, label %join, label %other
other:
  br label %join
join:
  %result = phi ptr [ %a, %entry ], [ %a, %other ]
  call void @objcfast.own(ptr %result)
  call void @consume(ptr %result)
  call void @objcfast.retain(ptr %a)
  call void @unknown()
  call void @objcfast.release(ptr %a)
  ret void
}

; Where the two are equal, LLVM has put %b in place of %a.
; CHECK-LABEL: define void @reference_leaves_under_an_equal_name(
; CHECK: call void @objcfast.retain(ptr %a)
; CHECK-NEXT: call void @consume(ptr %b)
; CHECK-NEXT: call void @objcfast.retain(ptr %a)
; CHECK-NEXT: call void @unknown()
; CHECK-NEXT: call void @objcfast.release(ptr %a)
define void @reference_leaves_under_an_equal_name(ptr %a, ptr %b) {
  %is_same = icmp eq ptr %a, %b
  br i1 %is_same, label %same, label %done
same:
  call void @objcfast.retain(ptr %a)
  call void @consume(ptr %b)
  call void @objcfast.retain(ptr %a)
  call void @unknown()
  call void @objcfast.release(ptr %a)
  br label %done
done:
  ret void
}

declare void @objcfast.own(ptr)
declare void @objcfast.retain(ptr)
declare void @objcfast.release(ptr)
declare void @unknown()
declare void @consume(ptr)
