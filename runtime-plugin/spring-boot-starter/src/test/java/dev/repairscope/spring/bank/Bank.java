package dev.repairscope.spring.bank;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.service.spring.AiService;
import dev.repairscope.Effect;
import dev.repairscope.RepairListener;
import dev.repairscope.RunReport;
import dev.repairscope.ToolEffect;
import dev.repairscope.testing.ScriptedModel;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.dao.CannotAcquireLockException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** An application whose tools each fail the first time. */
@SpringBootApplication
public class Bank {
  @Bean
  ScriptedModel model() {
    return new ScriptedModel();
  }

  @AiService
  public interface Teller {
    String chat(String text);
  }

  @Component
  @Transactional
  public static class Accounts {
    private final JdbcTemplate database;
    private int deposits;
    private int readings;

    public Accounts(JdbcTemplate database) {
      this.database = database;
    }

    @Tool
    public String deposit(int cents) {
      database.update("insert into deposits values (?)", cents);
      if (++deposits == 1) {
        throw new CannotAcquireLockException("busy");
      }
      return "deposited";
    }

    @Tool
    @ToolEffect(Effect.READ)
    public String balance() {
      if (++readings == 1) {
        throw new UncheckedIOException("no luck", new ConnectException());
      }
      return "12 cents";
    }
  }

  /** Depends on the AI service that it listens to. */
  @Component
  public static class Reports implements RepairListener {
    public final List<RunReport> all = new CopyOnWriteArrayList<>();
    public final Teller teller;

    public Reports(Teller teller) {
      this.teller = teller;
    }

    @Override
    public void onRun(RunReport report) {
      all.add(report);
    }
  }
}
