package dev.repairscope.cli;

import java.io.PrintWriter;
import java.io.StringWriter;

/** What one run of the command printed and returned. */
record Invocation(int exit, String out, String err) {
  static Invocation of(String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit = Main.run(new PrintWriter(out), new PrintWriter(err), args);
    return new Invocation(exit, out.toString(), err.toString());
  }
}
