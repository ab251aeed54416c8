package dev.consilium.desktop.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.PanelRequest;
import dev.consilium.desktop.Shop;
import dev.consilium.desktop.attach.Listing;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.testing.Act;
import dev.consilium.testing.Checkout;
import dev.consilium.testing.Replies;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ResearchTextTest extends WithRun {
  @Test
  void whoReadsWhatIsShownUntilThereAreWordsAndCitationsOpenTheStoredLines() throws IOException {
    Checkout shop = Shop.largeIn(files);
    Shop.research(provider);
    provider.on(
        asked -> asked.is("research", "database"),
        _ ->
            new Act.Say(
                "{\"summary\": \"Who locks the ledger?\", \"requests\": [{\"action\": \"re",
                Act.Ending.STALL));
    provider.times(
        1,
        asked -> asked.is("review", "backend"),
        _ -> Act.say(Replies.requesting("read filler/part7.py")));
    CompletableFuture<Void> write = new CompletableFuture<>();
    provider.on(
        "draft", _ -> write.thenApply(_ -> "It debits first " + Shop.CITATION + ".").join());
    PanelRun live = consilium().consult(PanelRequest.of("Shard?").repository(shop.root()));
    open(live.state(), live);
    provider.awaits("draft", 1);
    eventually(
        () ->
            new ExpertText(run.snapshot(), "A").hasAnalysis()
                && new ExpertText(run.snapshot(), "B").research(true).contains("Who locks"));

    AnswerViewModel.Content reading = answer();
    assertThat(reading.banner().headline()).isEqualTo("The panel is reading shop");
    assertThat(MarkdownView.plain(words(reading)))
        .containsSubsequence(
            "Read payments/refunds.py:55-70",
            "Search “refund(”: ",
            "cancel.py",
            "Database",
            "Who locks the ledger?",
            "Given to everyone")
        .doesNotContain("{", "requests");
    assertThat(new ExpertViewModel("B").update(snapshot(), true).markdown())
        .isEqualTo("Who locks the ledger?");
    ExpertViewModel first = new ExpertViewModel("A");
    first.choose(ExpertText.Page.ANALYSIS);
    assertThat(MarkdownView.plain(first.update(snapshot(), false).markdown()))
        .startsWith("Read from 2 files first");

    first.choose(ExpertText.Page.REVIEWS);
    eventually(
        () ->
            MarkdownView.plain(first.update(run.snapshot(), false).markdown())
                .contains("Read filler/part7.py"));

    write.complete(null);
    eventually(() -> run.snapshot().run().deliberation().firstTake().isPresent());
    live.stop();
    PanelState state = live.await();
    assertThat(answer().isResearch()).isFalse();
    assertThat(MarkdownView.plain(new References(state).linked(words(answer()))))
        .contains("(refunds.py:62-63)")
        .doesNotContain("services/");

    StoredLines stored =
        StoredLines.of(state, new StoredLines.Place(Shop.REFUNDS, 62), 63).orElseThrow();
    List<Listing.Row> rows = stored.listing().rows();
    assertThat(rows.get(stored.listing().start()))
        .isEqualTo(
            new Listing.Row(Listing.Kind.CITED, 62, "    ledger.debit(order.account, amount)"));
    assertThat(rows).filteredOn(row -> row.kind() == Listing.Kind.CITED).hasSize(2);
    assertThat(rows)
        .filteredOn(row -> row.kind() == Listing.Kind.GAP)
        .extracting(Listing.Row::text)
        .containsExactly(
            "Lines 1 to 54 were not read",
            "Lines 71 to 99 were not read",
            "Lines 105 to 123 were not read");
    assertThat(stored.version()).endsWith(shop.output("rev-parse", "--short=10", "HEAD"));
    assertThat(StoredLines.of(state, new StoredLines.Place("ledger.py", 1), 0)).isEmpty();
  }

  @Test
  void aNameKeepsOnlyTheFoldersThatTellItApart() {
    List<String> paths = List.of("a/x/util.py", "a/y/util.py", "util.py", "a/x/pay.py");
    assertThat(paths.stream().map(path -> FileNames.shortest(path, paths)))
        .containsExactly("x/util.py", "y/util.py", "util.py", "pay.py");
  }
}
