package dev.repairscope.benchmarks.models;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import dev.repairscope.RepairScope;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** One write, and a service with no policy that offers it. */
final class Desk {
  /** Arguments that only a model can mend, into {@link #MENDED}. */
  static final String FAULTY = "{`seats`:`2 seats`}";

  static final String MENDED = "{`seats`:2}";

  final List<Integer> booked = new CopyOnWriteArrayList<>();

  interface Assistant {
    String chat(String request);

    String chatWith(@UserMessage String request, ChatRequestParameters parameters);

    TokenStream stream(String request);
  }

  @Tool
  String book(int seats) {
    booked.add(seats);
    return "booked";
  }

  AiServices<Assistant> service() {
    return RepairScope.defaults().aiServices(Assistant.class).tools(this);
  }

  Assistant on(ChatModel model) {
    return service().chatModel(model).build();
  }
}
