package dev.consilium.cli;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Optional;

/** Asks the C library about standard error; Java's console speaks only for input and output. */
public final class Tty {
  private Tty() {}

  public static boolean isStandardError() {
    Linker linker = Linker.nativeLinker();
    Optional<MemorySegment> isatty = linker.defaultLookup().find("isatty");
    if (isatty.isEmpty() || "dumb".equals(System.getenv("TERM"))) {
      return false;
    }
    try {
      FunctionDescriptor signature =
          FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.JAVA_INT);
      return (int) linker.downcallHandle(isatty.get(), signature).invokeExact(2) == 1;
    } catch (Throwable _) {
      return false;
    }
  }
}
