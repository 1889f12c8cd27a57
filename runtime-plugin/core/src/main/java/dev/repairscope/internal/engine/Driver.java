package dev.repairscope.internal.engine;

import dev.repairscope.CallingTree.Status;
import dev.repairscope.RepairEvent;
import dev.repairscope.RunFailedException;
import dev.repairscope.internal.permit.Refusal;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes one call of the agent to its answer. It asks the {@link Ladder} for a move, performs it
 * through the {@link Host} and records the outcome, until the move is to report.
 */
public final class Driver {
  private final Repair root;
  private final Ladder ladder;
  private final Host host;
  private final ToolRunner runner;
  private final Consumer<RepairEvent.Unrepaired> left;
  private @Nullable Allowance allowance;

  Driver(Repair root, List<Rung> rungs, Host host, Consumer<RepairEvent.Unrepaired> left) {
    this.root = root;
    this.left = left;
    this.ladder = new Ladder(root, rungs);
    this.host = host;

    this.runner = new ToolRunner(root.agentCall(), host);
  }

  /**
   * Answers a call. The future never fails, and is done on return if the host's thread may wait.
   */
  public static CompletableFuture<Answer> answer(AgentCall call, Host host) {
    Repair root = new Repair(call, host.screen(), null);
    Driver driver = new Driver(root, Ladder.WHOLE, host, call.run()::emit);
    FinishedWrites finished = call.agent().finishedWrites();
    return finished == null
        ? driver.drive()
        : finished
            .answer(call)
            .map(CompletableFuture::completedFuture)
            .orElseGet(() -> driver.drive().whenComplete((answer, never) -> finished.add(root)));
  }

  CompletableFuture<Answer> drive() {
    try {
      while (true) {
        Move move = nextMove();
        if (move instanceof Move.Report) {
          closeAllowance();
          return CompletableFuture.completedFuture(Loops.count(root, Reporter.answer(root, left)));
        }
        CompletableFuture<?> done =
            Threads.guarded(() -> perform(move, root.current())).exceptionally(this::noteRefusal);
        if (!done.isDone()) {
          return done.handle((value, error) -> error == null ? drive() : abort(error))
              .thenCompose(answer -> answer);
        }
        done.join();
      }
    } catch (RuntimeException | Error error) {
      return abort(error);
    }
  }

  private CompletableFuture<Void> perform(Move move, Repair repair) {
    if (move instanceof Move.Execute execute) {
      return runner.run(repair, execute.call(), execute.author());
    } else if (move instanceof Move.RunFirst first) {
      repair.openPrerequisite(first.call(), first.author());
    } else if (move instanceof Move.Check check) {
      Settlements.check(repair, check.read());
    } else if (move instanceof Move.Settle settle) {
      Settlements.settle(repair, settle.tookEffect());
    } else if (move instanceof Move.Conclude) {
      Settlements.conclude(repair, host);
    } else if (move instanceof Move.Adopt) {
      Settlements.adopt(repair, host);
    } else if (move instanceof Move.AskPeople) {
      Settlements.askPeople(repair, host);
    } else if (move instanceof Move.Wait wait) {
      return allowance().pause(wait.duration());
    } else if (move instanceof Move.Ask ask) {
      return allowance()
          .ask(host.modelCall(ask.prompt()))
          .thenAccept(reply -> repair.replied(ask.tier(), reply));
    } else if (move instanceof Move.AcceptReply) {
      repair.judgeReply(Status.SUCCEEDED);
    } else if (move instanceof Move.Approve approve) {
      approve.calls().forEach(call -> Approvals.require(repair, call, approve.reason(), host));
    } else if (move instanceof Move.CheckBudget needs) {
      allowance().require(needs.time(), needs.needsModel());
    } else if (move instanceof Move.Start start) {
      repair.started(start.tier(), start.author());
      root.run().emit(new RepairEvent.Started(repair.subject(), start.tier(), start.reason()));
    } else if (move instanceof Move.Announce announce) {
      root.run().emit(announce.event());
    }
    return CompletableFuture.completedFuture(null);
  }

  private Move nextMove() {
    while (true) {
      try {
        return ladder.next();
      } catch (Refusal refusal) {
        root.current().refused(refusal);
      }
    }
  }

  /** A refusal ends only the current plan. Anything else ends the run. */
  private @Nullable Void noteRefusal(Throwable error) {
    if (!(Threads.unwrap(error) instanceof Refusal refusal)) {
      throw Threads.unchecked(error);
    }
    root.current().refused(refusal);
    return null;
  }

  private CompletableFuture<Answer> abort(Throwable error) {
    closeAllowance();
    Answer answer = Reporter.aborted(root, Threads.unwrap(error));
    if (host.executor() == null
        && answer.abort() instanceof RunFailedException ended
        && ended.reason() == RunFailedException.Reason.INTERRUPTED) {
      Thread.currentThread().interrupt();
    }
    return CompletableFuture.completedFuture(answer);
  }

  /** The time of a repair counts from its first move, so a healthy call is never timed. */
  private Allowance allowance() {
    if (allowance == null) {
      allowance = new Allowance(root.agent(), host);
    }
    return allowance;
  }

  private void closeAllowance() {
    if (allowance != null) {
      allowance.close();
      allowance = null;
    }
  }
}
