package app.mien.report;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CsvLineTest {
  @Test
  void quotesOnlyWhatNeedsIt() {
    assertThat(CsvLine.of("A", "B, C", "say \"D\"", null, "a;b", 3))
        .isEqualTo("A,\"B, C\",\"say \"\"D\"\"\",,\"a;b\",3");
  }

  @Test
  void textThatLooksLikeAFormulaStaysTextAndNumbersStayNumbers() {
    assertThat(CsvLine.of("=1+1", "+A", "-A", "@A", " =A", "A=B", -0.5))
        .isEqualTo("'=1+1,'+A,'-A,'@A,' =A,A=B,-0.5");
  }
}
