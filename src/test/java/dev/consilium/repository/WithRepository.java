package dev.consilium.repository;

import static java.util.stream.Collectors.joining;

import dev.consilium.Consilium;
import dev.consilium.PanelRequest;
import dev.consilium.attachments.Excerpt;
import dev.consilium.testing.Checkout;
import dev.consilium.testing.WithProvider;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A test with a repository. */
abstract class WithRepository extends WithProvider {
  static final String SECRET = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8";
  static final String BILLING =
      """
      from net import timeout_of

      def retryPayment(order):
          wait = timeout_of(order) / (10*10*10)
          sleep(wait)
          return charge(order["card"], idempotent=False)
      """;

  Checkout shop;
  Consilium consilium;

  @BeforeEach
  void makeRepository() throws IOException {
    shop =
        Checkout.at(files.resolve("shop"))
            .write("app/billing.py", BILLING)
            .write("app/net.py", "def timeout_of(order):\n    return 5000\n")
            .write(".gitignore", "*.log\n");
    consilium = Consilium.open(environment);
  }

  @AfterEach
  void closeConsilium() {
    consilium.close();
  }

  PanelRequest asking(String question) {
    return PanelRequest.of(question).experts("backend,database").repository(shop.root());
  }

  Codebase survey(PanelRequest request) {
    return consilium.estimate(request).plan().material().repository().orElseThrow();
  }

  /** All that a model is given for a request. */
  String lookUp(Codebase codebase, Request request) {
    Lookup lookup =
        consilium
            .repositories()
            .library(codebase)
            .orElseThrow()
            .look(List.of(request), 4000)
            .getFirst();
    return lookup.remark()
        + "\n"
        + Excerpt.quoted(lookup.excerpts(), text -> text).stream()
            .map(file -> file.get("path") + "\n" + file.get("text"))
            .collect(joining("\n"));
  }

  static Request read(String path) {
    return new Request(Request.Action.READ, path, "", 0, 0);
  }

  static Request search(String query, String path) {
    return new Request(Request.Action.SEARCH, path, query, 0, 0);
  }
}
