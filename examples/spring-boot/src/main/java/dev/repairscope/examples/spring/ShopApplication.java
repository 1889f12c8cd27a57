package dev.repairscope.examples.spring;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.spring.AiService;
import dev.repairscope.testing.ScriptedModel;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.dao.CannotAcquireLockException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/**
 * An order loses a lock half-way through its transaction. The starter and {@code repairscope.yaml}
 * get it placed, once, with no change to this code. Compare {@code --repairscope.enabled=false}.
 */
@SpringBootApplication
public class ShopApplication {
  public static void main(String[] arguments) {
    SpringApplication.run(ShopApplication.class, arguments).close();
  }

  @AiService
  interface Assistant {
    String chat(String message);
  }

  @Component
  public static class Orders {
    private final JdbcTemplate database;
    private final AtomicBoolean contended = new AtomicBoolean(true);

    Orders(JdbcTemplate database) {
      this.database = database;
    }

    @Tool("Orders a quantity of one item")
    @Transactional
    public String placeOrder(String item, int quantity) {
      database.update("insert into orders values (?, ?)", item, quantity);
      if (contended.getAndSet(false)) {
        throw new CannotAcquireLockException("The stock table is locked");
      }
      return "Ordered " + quantity + " x " + item;
    }
  }

  @Bean
  CommandLineRunner customer(Assistant assistant, JdbcTemplate database) {
    return arguments -> {
      System.out.println("Assistant: " + assistant.chat("Order two kettles, please."));
      System.out.println(
          "Orders in the database: "
              + database.queryForObject("select count(*) from orders", Integer.class));
    };
  }

  /** The model that {@code REPAIRSCOPE_MODEL} names, as in the other examples, or a script. */
  @Bean
  ChatModel model() {
    String name = System.getenv("REPAIRSCOPE_MODEL");
    if (name != null && !name.isBlank()) {
      return OpenAiChatModel.builder()
          .modelName(name)
          .baseUrl(System.getenv("REPAIRSCOPE_BASE_URL"))
          .apiKey(System.getenv("OPENAI_API_KEY"))
          .build();
    }
    return new ScriptedModel()
        .calls("placeOrder", "{`item`: `kettle`, `quantity`: 2}")
        .replies(request -> AiMessage.from(lastResult(request.messages())));
  }

  private static String lastResult(List<ChatMessage> messages) {
    return ((ToolExecutionResultMessage) messages.get(messages.size() - 1)).text();
  }
}
