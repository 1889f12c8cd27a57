package dev.repairscope.internal.langchain4j;

import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.internal.arguments.Binder;
import dev.repairscope.internal.call.Tool;

/** Stands, in a replay, for a tool of which only a trace is left. */
public interface RecordedExecutor extends ToolExecutor, DeclaresEffect, Binder {
  Tool.Kind kind();
}
