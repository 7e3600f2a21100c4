; A failed guard goes on in a generic copy, which joins the fast code only where the region ends.
; RUN: %opt -passes=objcfast-side-exits %s | FileCheck %s

; CHECK-LABEL: define i64 @up_to_unknown_call(
; CHECK: exit_a:
; CHECK-NEXT: %sent_a = call i64 @send(ptr %p)
; CHECK-NEXT: br label %join_a.generic
; CHECK: join_a:{{ *}}; preds = %fast_a{{$}}
; CHECK: exit_b:
; CHECK: br label %join_b.generic
; CHECK: rejoin:
; CHECK-NEXT: [[SUM:%.*]] = phi i64 {{.*}}%sum.generic, %join_b.generic
; CHECK-NEXT: call void @unknown()
; CHECK-NEXT: ret i64 [[SUM]]
; CHECK: join_b.generic:
; CHECK: %sum.generic = add
; CHECK-NEXT: br label %rejoin
; CHECK: join_a.generic:
; CHECK-NOT: @objcfast.guard
; CHECK: br label %exit_b
define i64 @up_to_unknown_call(ptr %p) "objcfast-guarded" {
  %ok_a = call i1 (ptr, ...) @objcfast.guard(ptr %p)
  br i1 %ok_a, label %fast_a, label %exit_a, !objcfast.side_exit !{}
fast_a:
  br label %join_a
exit_a:
  %sent_a = call i64 @send(ptr %p)
  br label %join_a
join_a:
  %a = phi i64 [ 1, %fast_a ], [ %sent_a, %exit_a ]
  %ok_b = call i1 (ptr, ...) @objcfast.guard(ptr %p)
  br i1 %ok_b, label %fast_b, label %exit_b, !objcfast.side_exit !{}
fast_b:
  br label %join_b
exit_b:
  %sent_b = call i64 @send(ptr %p)
  br label %join_b
join_b:
  %b = phi i64 [ 2, %fast_b ], [ %sent_b, %exit_b ]
  %sum = add i64 %a, %b
  call void @unknown()
  ret i64 %sum
}

; Each iteration starts in the fast copy, and reads memory again.
; CHECK-LABEL: define void @up_to_next_iteration(
; CHECK: header:
; CHECK-NEXT: call void @objcfast.poll()
; CHECK-NEXT: @objcfast.guard
; CHECK: latch.generic:
; CHECK: br i1 {{.*}}, label %header, label %done.generic
define void @up_to_next_iteration(ptr %p, i1 %again) "objcfast-guarded" {
  br label %header
header:
  %ok = call i1 (ptr, ...) @objcfast.guard(ptr %p)
  br i1 %ok, label %latch, label %exit, !objcfast.side_exit !{}
exit:
  call i64 @send(ptr %p)
  br label %latch
latch:
  br i1 %again, label %header, label %done
done:
  ret void
}

; CHECK-LABEL: define void @loop_without_send(
; CHECK-NOT: @objcfast.poll
; CHECK: ret void
define void @loop_without_send(ptr %p, i1 %again) "objcfast-guarded" {
  %ok = call i1 (ptr, ...) @objcfast.guard(ptr %p)
  br i1 %ok, label %header, label %exit, !objcfast.side_exit !{}
exit:
  call i64 @send(ptr %p)
  br label %header
header:
  br i1 %again, label %header, label %done
done:
  ret void
}

declare i1 @objcfast.guard(ptr, ...)
declare i64 @send(ptr)
declare void @unknown()
