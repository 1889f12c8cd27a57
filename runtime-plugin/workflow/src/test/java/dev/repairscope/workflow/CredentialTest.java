package dev.repairscope.workflow;

import static dev.repairscope.workflow.Rig.replace;
import static dev.repairscope.workflow.Rig.steps;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every run here has the input {@code secret: hunter2}. */
class CredentialTest {
  private static final String USES_IT =
      "{`call`:`getOrder`,`args`:{`orderId`:`${input.secret}`},`as`:`order`}";

  @ParameterizedTest
  @ValueSource(strings = {"", "workflow: {review: every-call}"})
  void noPromptOrFailureHasACredentialOfTheInputOrTheWorkflow(String policy) {
    Rig rig = new Rig(policy);
    rig.shop.failing("inStock", new IllegalArgumentException("sku is not for hunter2"));

    WorkflowResult result =
        rig.run(
            steps(
                USES_IT,
                "{`call`:`getOrder`,`args`:{`orderId`:`https://bob:s3cr3t-pw@shop/`},`as`:`other`}",
                "{`call`:`inStock`,`args`:{`sku`:`${order.lines[0].sku}`}}"));

    assertThat(rig.prompts()).contains("getOrder", "***").doesNotContain("hunter2", "s3cr3t-pw");
    assertThat(result.failure().orElseThrow()).contains("not for ***");
  }

  @Test
  void aCallThatHoldsACredentialIsPatchedByItsReferenceAndNeverEditedBlind() {
    Rig rig = new Rig("").replies(replace(1, USES_IT));
    rig.shop.failing("getOrder", new IllegalArgumentException("try again"));

    rig.run(steps(USES_IT));

    assertThat(rig.shop.log).containsExactly("getOrder hunter2", "getOrder hunter2");
    assertThat(rig.model.requests()).hasSize(1);
    assertThat(rig.prompts()).contains("${input.secret}").doesNotContain("hunter2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{`call`:`inStock`,`args`:{`sku`:`${input.secret}`}}",
        "{`call`:`getOrder`,`args`:{`orderId`:`elsewhere/${input.secret}`}}",
        "{`set`:{`copy`:`${input}`}}",
        "{`check`:`false`,`message`:`${input.secret.split('')}`}"
      })
  void aPatchCannotPutACredentialToANewUse(String step) {
    Rig rig =
        new Rig("workflow: {drafts: 1}\ndefaults: {may-call: ['*']}")
            .replies(replace(1, step, USES_IT));
    rig.shop.failing("getOrder", Shop.refused());

    assertThat(rig.run(steps(USES_IT)).failure().orElseThrow()).contains("could read a credential");
    assertThat(rig.shop.log).hasSize(1);
  }
}
