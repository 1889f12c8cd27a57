package dev.repairscope.internal.policy;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repairscope.Policy;
import dev.repairscope.PolicyException;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PolicyLimitsTest {
  static Stream<Arguments> limits() {
    return Stream.of(
        limit(1 << 20, "1048576 bytes", size -> "#".repeat(size)),
        limit(5_000, "5000 entries", size -> "tools:\n" + lines(size, "  t%d: {effect: read}")),
        limit(500, "500 globs", size -> "tools:\n" + lines(size, "  t%d*: {effect: write}")),
        limit(1_000, "1000 items", size -> "mask:\n" + lines(size, "  - a%d")),
        limit(1_000, "1000 characters", size -> "tools: {a: {fallback: " + "b".repeat(size) + "}}"),
        limit(2_000, "2000 characters", size -> "mask: " + "a".repeat(size)),
        limit(365, "365d", size -> "budget: {time: " + size + "d}"),
        limit(
            41,
            "50 levels",
            size ->
                "tools: {a: {failures: [{message: x, remedy: [{call: b, arguments: {k: "
                    + "[".repeat(size)
                    + "1"
                    + "]".repeat(size)
                    + "}}]}]}}"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("limits")
  void aPolicyLoadsAtEachLimitAndIsRefusedJustPastIt(
      int most, String named, IntFunction<String> policy) {
    assertThatCode(() -> Policy.parse(policy.apply(most))).doesNotThrowAnyException();
    assertThatThrownBy(() -> Policy.parse(policy.apply(most + 1)))
        .isInstanceOf(PolicyException.class)
        .hasMessageContaining(named);
  }

  private static Arguments limit(int most, String named, IntFunction<String> policy) {
    return Arguments.of(most, named, policy);
  }

  private static String lines(int count, String format) {
    return IntStream.range(0, count).mapToObj(format::formatted).collect(Collectors.joining("\n"));
  }
}
