package dev.repairscope.internal.seam;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class SeamTest {
  @Test
  void aLangChain4jWithoutAMethodThatWeOverrideIsRefusedWithTheRemedy() {
    assertThatThrownBy(() -> Seam.requireOverrides(InterceptingToolService.class, Object.class))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll(
            "is missing or has changed", "Set langchain4j and langchain4j-core to");
  }
}
