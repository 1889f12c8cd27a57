package dev.repairscope.internal.langchain4j;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class SeamTest {
  @Test
  void aLangChain4jWithoutAMethodThatWeOverrideIsRefusedWithTheRemedy() {
    assertThatThrownBy(
            () -> Seam.requireOverrides(InterceptingToolService.class, Object.class, name -> true))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll("is missing or has changed", "scope.wrap");
  }
}
