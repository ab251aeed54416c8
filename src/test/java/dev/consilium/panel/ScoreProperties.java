package dev.consilium.panel;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class ScoreProperties {
  @Example
  void twoApprovalsAndFourConcernsAreExactlyTheDefaultThreshold() {
    Score score =
        score(
            Stream.of(
                Verdict.CONCERNS,
                Verdict.CONCERNS,
                Verdict.CONCERNS,
                Verdict.APPROVE,
                Verdict.CONCERNS,
                Verdict.APPROVE));
    assertThat(score.reaches(new BigDecimal("0.8"))).isTrue();
    assertThat(score.reaches(new BigDecimal("0.8000000000000001"))).isFalse();
  }

  @Property(seed = "11", tries = 300)
  void thePercentShownAgreesWithTheDecision(
      @ForAll @Size(min = 1, max = 90) List<Verdict> votes,
      @ForAll @IntRange(max = 100) int percent) {
    Score score = score(votes.stream());
    int hundredths =
        Collections.frequency(votes, Verdict.APPROVE) * 100
            + Collections.frequency(votes, Verdict.CONCERNS) * 70;
    boolean passes = hundredths >= percent * votes.size();

    assertThat(score.reaches(BigDecimal.valueOf(percent, 2))).isEqualTo(passes);
    assertThat(Integer.parseInt(score.percent().replace("%", "")) >= percent).isEqualTo(passes);
  }

  @Property(seed = "12", tries = 300)
  void scoresRankByTheirMean(
      @ForAll @Size(min = 1, max = 9) List<Verdict> one,
      @ForAll @Size(min = 1, max = 9) List<Verdict> other) {
    Score first = score(one.stream());
    Score second = score(other.stream());
    double gap = first.mean() - second.mean();

    assertThat(Integer.signum(first.compareTo(second)))
        .isEqualTo(Math.abs(gap) < 1e-9 ? 0 : (int) Math.signum(gap));
  }

  private static Score score(Stream<Verdict> verdicts) {
    List<Verdict> all = verdicts.toList();
    return new Score(all.stream().mapToInt(Verdict::tenths).sum(), all.size());
  }
}
