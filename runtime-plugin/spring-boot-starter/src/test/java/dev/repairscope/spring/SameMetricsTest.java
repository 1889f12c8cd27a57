package dev.repairscope.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.agent.tool.Tool;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.opentelemetry.RepairTelemetry;
import dev.repairscope.spring.internal.RepairMetrics;
import dev.repairscope.testing.ScriptedModel;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.opentelemetry.sdk.metrics.data.HistogramPointData;
import io.opentelemetry.sdk.metrics.data.LongPointData;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import java.net.SocketTimeoutException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SameMetricsTest {
  @RegisterExtension static final OpenTelemetryExtension SDK = OpenTelemetryExtension.create();

  interface Assistant {
    String ask(String text);
  }

  static final class Tools {
    @Tool
    String find(String city) {
      return "found";
    }

    @Tool
    String pay(String order) throws SocketTimeoutException {
      if (order.startsWith("A-")) {
        throw new SocketTimeoutException("no answer");
      }
      return "paid";
    }
  }

  @Test
  void micrometerAndOpenTelemetryHaveTheSameCountsUnderEachName() {
    MeterRegistry registry = new SimpleMeterRegistry();
    RepairScope.builder()
        .policy(Policy.parse("tools: {find: {effect: read}, pay: {effect: write}}"))
        .repairModel(new ScriptedModel().calls("find", "{`city`:`Oslo`}"))
        .listener(new RepairMetrics(registry))
        .listener(RepairTelemetry.of(SDK.getOpenTelemetry()))
        .build()
        .aiServices(Assistant.class)
        .chatModel(
            new ScriptedModel()
                .calls("find", "{}")
                .calls("find", "{city: 'Rome'}")
                .calls("mail_kim", "{}")
                .calls("pay", "{`order`:`A-1`}")
                .calls("pay", "{`order`:`A-1`}"))
        .tools(new Tools())
        .build()
        .ask("Find Oslo and Rome, and pay A-1");

    Map<String, Long> counts = new HashMap<>();
    registry.forEachMeter(
        meter -> {
          if (meter instanceof Counter counter) {
            counts.merge(meter.getId().getName(), (long) counter.count(), Long::sum);
          } else if (meter instanceof Timer timer) {
            counts.merge(meter.getId().getName(), timer.count(), Long::sum);
          }
        });
    assertThat(counts)
        .isEqualTo(
            SDK.getMetrics().stream()
                .collect(Collectors.toMap(MetricData::getName, SameMetricsTest::count)))
        .containsEntry("repairscope.failures", 3L)
        .containsEntry("repairscope.normalized", 1L)
        .containsEntry("repairscope.withheld", 1L)
        .containsEntry("repairscope.unknown.outcomes", 1L);
    assertThat(registry.get("repairscope.failures").counters())
        .map(counter -> counter.getId().getTag("tool"))
        .containsOnly("find", "pay", "other");
  }

  private static long count(MetricData metric) {
    return metric.getLongSumData().getPoints().stream().mapToLong(LongPointData::getValue).sum()
        + metric.getHistogramData().getPoints().stream()
            .mapToLong(HistogramPointData::getCount)
            .sum();
  }
}
