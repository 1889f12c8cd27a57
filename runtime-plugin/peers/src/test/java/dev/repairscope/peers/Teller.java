package dev.repairscope.peers;

import dev.langchain4j.agent.tool.Tool;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;

/** A tool that adds, counts its calls, and meets what a test has in store for each. */
final class Teller {
  final AtomicInteger calls = new AtomicInteger();
  final Deque<Runnable> next = new ConcurrentLinkedDeque<>();
  volatile Runnable always = () -> {};
  volatile boolean wrong;

  Teller failsOnce(RuntimeException fault) {
    next.add(
        () -> {
          throw fault;
        });
    return this;
  }

  @Tool
  public String calculate(String sum) {
    calls.incrementAndGet();
    Objects.requireNonNullElse(next.poll(), always).run();
    return wrong ? "-1" : Adder.sumIn(sum);
  }
}
