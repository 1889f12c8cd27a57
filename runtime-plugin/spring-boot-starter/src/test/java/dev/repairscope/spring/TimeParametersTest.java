package dev.repairscope.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.langchain4j.agent.tool.Tool;
import dev.repairscope.RepairScope;
import dev.repairscope.testing.ScriptedModel;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.util.ClassUtils;

/** Spring Boot 3 brings Jackson's module for {@code java.time}, which these parameters need. */
class TimeParametersTest {
  interface Assistant {
    String chat(String text);
  }

  static final class Calendar {
    final List<Object> booked = new ArrayList<>();

    @Tool
    void book(Instant start, Duration length) {
      booked.addAll(List.of(start, length));
    }
  }

  @Test
  void isoTextArrivesAsThatTime() {
    assumeTrue(
        ClassUtils.isPresent("com.fasterxml.jackson.datatype.jsr310.JavaTimeModule", null),
        "Spring Boot 4 leaves out the module that LangChain4j binds times with");
    Calendar calendar = new Calendar();
    ScriptedModel model = new ScriptedModel();
    model.calls("book", "{`start`:`2027-04-03T10:00:00Z`,`length`:`PT90M`}");

    RepairScope.builder()
        .build()
        .aiServices(Assistant.class)
        .chatModel(model)
        .tools(calendar)
        .build()
        .chat("Book it");

    assertThat(calendar.booked)
        .containsExactly(Instant.parse("2027-04-03T10:00:00Z"), Duration.ofMinutes(90));
  }
}
