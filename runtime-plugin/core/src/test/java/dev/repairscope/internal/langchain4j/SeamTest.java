package dev.repairscope.internal.langchain4j;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SeamTest {
  @ParameterizedTest
  @ValueSource(strings = {"1.23.0", "1.25.0", "1.240.0", "2.0.0"})
  void aVersionOutsideTheRangeIsRefusedWithTheRemedy(String version) {
    assertThatThrownBy(() -> Versions.requireSupported("langchain4j-core", version))
        .hasMessageContainingAll("1.24.x", "langchain4j-core is " + version, "to 1.24.0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.24.0", "1.24.7", "1.24.1-SNAPSHOT"})
  void aPatchReleaseIsAccepted(String version) {
    assertThatCode(() -> Versions.requireSupported("langchain4j", version))
        .doesNotThrowAnyException();
  }

  @Test
  void aLangChain4jWithoutAMethodThatWeOverrideIsRefusedWithTheRemedy() {
    assertThatThrownBy(() -> Seam.requireOverrides(InterceptingToolService.class, Object.class))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll(
            "is missing or has changed", "Set langchain4j and langchain4j-core to");
  }
}
