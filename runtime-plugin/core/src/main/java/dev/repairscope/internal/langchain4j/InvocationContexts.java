package dev.repairscope.internal.langchain4j;

import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.invocation.CapturedContextSupport;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.LangChain4jManaged;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Gives a thread the context that LangChain4j would give it, as far as this release has one. */
final class InvocationContexts {
  private InvocationContexts() {}

  /** Does the work as a part of the invocation, on the current thread. */
  static <T> T callWith(InvocationContext context, Supplier<T> work) {
    return Features.CURRENT_INVOCATION ? CurrentInvocation.callWith(context, work) : work.get();
  }

  /** Wraps a task so that it has, on another thread, the context that this thread has. */
  static Runnable carry(InvocationContext context, Runnable task) {
    Map<Class<? extends LangChain4jManaged>, LangChain4jManaged> managed =
        LangChain4jManaged.current();
    Executor restoring =
        Features.CAPTURED_CONTEXT
            ? CapturedContextSupport.restoringIn(Runnable::run, context)
            : Runnable::run;
    return () -> {
      LangChain4jManaged.setCurrent(managed);
      try {
        restoring.execute(task);
      } finally {
        LangChain4jManaged.removeCurrent();
      }
    };
  }
}
