; The verifier accepts what the ownership pass makes, and refuses each way of spoiling it.
; RUN: %opt -passes=objcfast-ownership %s -o %t.ll
; RUN: %opt -passes=objcfast-verify -disable-output %t.ll

; A release is removed, and its retain made after all.
; RUN: sed '/call.*skipped_release(ptr %%pair)/i call void @objcfast.retain(ptr %%pair)' %t.ll \
; RUN:   | %refused | FileCheck %s --check-prefix=LEAK
; LEAK: mistake in pair: an object gets a reference too many, at: {{.*}}skipped_release(ptr %pair)

; A retain is removed, and its release made after all.
; RUN: sed '/call/s/skipped_release(ptr %%pair)/release(ptr %%pair)/' %t.ll \
; RUN:   | %refused | FileCheck %s --check-prefix=EXTRA-RELEASE
; EXTRA-RELEASE: mistake in pair: an object may be freed while the source still owns it
define void @pair(ptr %pair) {
  call void @objcfast.retain(ptr %pair)
  call void @objcfast.release(ptr %pair)
  ret void
}

; A pair is removed around unknown code.
; RUN: sed '/\.retain(ptr %%used)/d; s/\.release(ptr %%used)/.skipped_release(ptr %%used)/' \
; RUN:   %t.ll | %refused | FileCheck %s --check-prefix=UNPROTECTED
; UNPROTECTED: mistake in across_call: an object may be freed {{.*}}, at: call void @unknown()
define void @across_call(ptr %used) {
  call void @objcfast.retain(ptr %used)
  call void @unknown()
  call void @objcfast.release(ptr %used)
  ret void
}

; The retain that a side exit must make up is missing.
; RUN: sed '/objcfast.retain(ptr %%exiting)/d' %t.ll | %refused | FileCheck %s --check-prefix=EXIT
; EXIT: mistake in side_exit: an object may be freed {{.*}}, at: call void @unknown()
define void @side_exit(ptr %exiting, i1 %ok) {
  call void @objcfast.retain(ptr %exiting)
  br i1 %ok, label %fast, label %exit, !prof !{!"branch_weights", i32 2000, i32 1}
fast:
  call void @objcfast.release(ptr %exiting)
  ret void
exit:
  call void @unknown()
  call void @objcfast.release(ptr %exiting)
  ret void
}

; So is the one that only an unwinding edge needs, since the handler lets just one reference go.
; RUN: sed '/^handler:/,/resume/{/objcfast.retain/d}' %t.ll \
; RUN:   | %refused | FileCheck %s --check-prefix=UNWIND
; UNWIND: mistake in unwinding: the counts do not balance, at: resume
define void @unwinding(ptr %thrown) personality ptr @unknown {
  call void @objcfast.retain(ptr %thrown)
  call void @objcfast.retain(ptr %thrown)
  invoke void @unknown() to label %done unwind label %handler
done:
  call void @objcfast.release(ptr %thrown)
  call void @objcfast.release(ptr %thrown)
  ret void
handler:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
}

; A result goes back without its reference.
; RUN: sed '/objcfast.retain(ptr %%result)/d' %t.ll | %refused | FileCheck %s --check-prefix=RESULT
; RESULT: mistake in result: the counts do not balance, at: ret ptr %result
define ptr @result(ptr %result) {
  call void @objcfast.retain(ptr %result)
  ret ptr %result
}

; A loop stores an object in each iteration, and never retains it.
; RUN: sed '/objcfast.retain(ptr %%element)/d' %t.ll | %refused | FileCheck %s --check-prefix=LOOP
; LOOP: mistake in loop: a skipped retain is never made up for
define void @loop(ptr %from, ptr %to, i1 %again) {
  br label %body
body:
  %element = load ptr, ptr %from
  call void @objcfast.retain(ptr %element)
  store ptr %element, ptr %to
  br i1 %again, label %body, label %done
done:
  ret void
}

; A callee is told that its caller holds an argument which the caller only borrows.
; RUN: sed '/call/s/@borrow(ptr /&"objcfast-held" /' %t.ll \
; RUN:   | %refused | FileCheck %s --check-prefix=HELD
; HELD: mistake in held: an argument is said to be held, and is not
define void @held(ptr %lent) {
  call void @objcfast.retain(ptr %lent)
  call void @objcfast.release(ptr %lent)
  call void @borrow(ptr "objcfast-borrowed" %lent)
  ret void
}

; Only one half of a parameter's pair depends on the caller's request.
; RUN: sed 's/retain_unless_held(ptr %%parameter, i32 0)/retain(ptr %%parameter)/' %t.ll \
; RUN:   | %refused | FileCheck %s --check-prefix=REAL-RETAIN
; REAL-RETAIN: mistake in method: a conditional release has no conditional retain
; RUN: sed 's/release_unless_held(ptr %%parameter, i32 0)/release(ptr %%parameter)/' %t.ll \
; RUN:   | %refused | FileCheck %s --check-prefix=REAL-RELEASE
; REAL-RELEASE: mistake in method: a reference that may be the caller's is given away
define void @method(ptr %self, ptr %cmd, ptr %parameter) "objcfast-takes-requests" {
  call void @objcfast.retain(ptr %parameter)
  call void @unknown()
  call void @objcfast.release(ptr %parameter)
  ret void
}

declare void @objcfast.retain(ptr)
declare void @objcfast.release(ptr)
declare void @unknown()
declare void @borrow(ptr)
