package dev.repairscope.properties;

import dev.langchain4j.agent.tool.ToolExecutionRequest;

/** A call that the agent means to make, and the form in which it writes it. */
record Asked(String id, Call call, Form form) {
  static final String NO_SUCH_TOOL = "teleport";
  static final String PROSE = " Sorry, I meant fifty.";

  enum Form {
    PLAIN,
    SPACED,
    QUOTED_NUMBER,
    SINGLE_QUOTES,
    WORD_FOR_NUMBER,
    MISSING_ACCOUNT,
    STRAY_KEY,
    UNKNOWN_TOOL,
    CUT_OFF,
    TWO_OBJECTS,
    PROSE_AFTER;

    boolean isValid() {
      return this == PLAIN || this == SPACED;
    }

    boolean isUnusable() {
      return this == CUT_OFF || this == TWO_OBJECTS || this == PROSE_AFTER;
    }
  }

  ToolExecutionRequest request() {
    String name = form == Form.UNKNOWN_TOOL ? NO_SUCH_TOOL : call.action().tool;
    return ToolExecutionRequest.builder().id(id).name(name).arguments(arguments()).build();
  }

  private String arguments() {
    String json = call.json();
    return switch (form) {
      case PLAIN, UNKNOWN_TOOL -> json;
      case SPACED -> json.replace(":", " : ");
      case QUOTED_NUMBER -> json.replace(":" + call.amount(), ":\"" + call.amount() + "\"");
      case SINGLE_QUOTES -> json.replace('"', '\'');
      case WORD_FOR_NUMBER -> json.replace(":" + call.amount(), ":\"some\"");
      case MISSING_ACCOUNT -> "{" + json.substring(json.indexOf(',') + 1);
      case STRAY_KEY -> json.replace("}", ",\"verbose\":true}");
      case CUT_OFF -> json.substring(0, 1 + new Dice(0, id + json).below(json.length() - 1));
      case TWO_OBJECTS -> json + new Call(call.action(), call.account(), 50, null).json();
      case PROSE_AFTER -> json + PROSE;
    };
  }

  @Override
  public String toString() {
    return request().name() + arguments();
  }
}
