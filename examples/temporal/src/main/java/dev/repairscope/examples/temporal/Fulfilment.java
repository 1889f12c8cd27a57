package dev.repairscope.examples.temporal;

import io.temporal.activity.ActivityInterface;
import io.temporal.activity.ActivityOptions;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.time.Duration;

/** Temporal's workflow for one order. It runs one activity, under Temporal's ordinary retries. */
@WorkflowInterface
public interface Fulfilment {
  /** Who charges and ships. */
  enum Way {
    WORKFLOW,
    AGENT,
    /** The same agent without RepairScope, which shows what a retry does to it. */
    STOCK_AGENT
  }

  @WorkflowMethod
  String fulfil(String orderId, Way way);

  /** What a worker does for it. */
  @ActivityInterface
  interface Activities {
    String chargeAndShip(String orderId, Way way);
  }

  /** The timeout is how long Temporal waits for a worker that has died. */
  final class ByActivity implements Fulfilment {
    private final Activities activities =
        Workflow.newActivityStub(
            Activities.class,
            ActivityOptions.newBuilder().setStartToCloseTimeout(Duration.ofSeconds(8)).build());

    @Override
    public String fulfil(String orderId, Way way) {
      return activities.chargeAndShip(orderId, way);
    }
  }
}
