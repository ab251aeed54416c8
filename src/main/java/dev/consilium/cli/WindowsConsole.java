package dev.consilium.cli;

import org.jline.nativ.Kernel32;

/** A Windows console reads neither UTF-8 nor escape sequences until it is asked to. */
final class WindowsConsole {
  private static final int UTF_8 = 65001;
  private static final int ESCAPE_SEQUENCES = 0x4;

  private WindowsConsole() {}

  /** Does nothing to a pipe or a file. */
  static void prepare() {
    try {
      prepare(Kernel32.GetStdHandle(Kernel32.STD_OUTPUT_HANDLE));
      prepare(Kernel32.GetStdHandle(Kernel32.STD_ERROR_HANDLE));
    } catch (LinkageError _) {
      // Plain letters still come out right.
    }
  }

  private static void prepare(long stream) {
    int[] mode = new int[1];
    if (Kernel32.GetConsoleMode(stream, mode) == 0) {
      return;
    }
    Kernel32.SetConsoleMode(stream, mode[0] | ESCAPE_SEQUENCES);
    int before = Kernel32.GetConsoleOutputCP();
    if (before != UTF_8) {
      Kernel32.SetConsoleOutputCP(UTF_8);
      // The code page would outlast the command.
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> Kernel32.SetConsoleOutputCP(before), "console"));
    }
  }
}
