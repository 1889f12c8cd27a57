package dev.repairscope.examples;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import dev.repairscope.Effect;
import dev.repairscope.RepairScope;
import dev.repairscope.ToolEffect;
import dev.repairscope.testing.ScriptedModel;
import java.net.ConnectException;

/** The same agent before and after the one-line change, with a sloppy model and a flaky tool. */
public final class DropIn {
  private DropIn() {}

  interface Assistant {
    String chat(String question);
  }

  static final class Weather {
    private boolean reachable;

    @Tool("The forecast for a city")
    @ToolEffect(Effect.READ)
    String forecast(String city, int days) throws ConnectException {
      if (!reachable) {
        reachable = true;
        throw new ConnectException("Connection refused");
      }
      return "Sun in " + city + " for " + days + " days";
    }
  }

  public static void main(String[] arguments) {
    System.out.println("Before: " + ask(AiServices.builder(Assistant.class)));

    RepairScope scope = RepairScope.builder().listener(new Narrator()).build();
    System.out.println("After: " + ask(scope.aiServices(Assistant.class)));
  }

  private static String ask(AiServices<Assistant> builder) {
    ChatModel model =
        ExampleModel.orScripted(
            new ScriptedModel()
                .calls("forecast", "{city: 'Oslo', days: '3'}")
                .replies(ExampleModel::passOnResult));
    try {
      return builder
          .chatModel(model)
          .tools(new Weather())
          .build()
          .chat("The weather in Oslo for 3 days?");
    } catch (RuntimeException e) {
      return "the request failed with " + e.getClass().getSimpleName();
    }
  }
}
