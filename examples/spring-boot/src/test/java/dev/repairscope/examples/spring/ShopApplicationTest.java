package dev.repairscope.examples.spring;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
@DisabledIfEnvironmentVariable(named = "REPAIRSCOPE_MODEL", matches = ".+")
class ShopApplicationTest {
  @Test
  void theOrderIsPlacedOnce(CapturedOutput output) {
    ShopApplication.main(new String[0]);

    assertThat(output).contains("Assistant: Ordered 2 x kettle", "Orders in the database: 1");
  }

  @Test
  void withoutRepairTheOrderIsLost(CapturedOutput output) {
    ShopApplication.main(new String[] {"--repairscope.enabled=false"});

    assertThat(output)
        .contains("Assistant: The stock table is locked", "Orders in the database: 0");
  }
}
