package dev.consilium.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code consult completion}. */
@Command(name = "completion", description = "Print a completion script for bash or zsh.")
final class CompletionCommand implements Runnable {
  @Spec CommandSpec spec;

  private final Invocation invocation;

  CompletionCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public void run() {
    invocation.terminal().print(AutoComplete.bash("consult", spec.root().commandLine()));
  }
}
