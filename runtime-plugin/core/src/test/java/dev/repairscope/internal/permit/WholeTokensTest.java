package dev.repairscope.internal.permit;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WholeTokensTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Send it to ann@a.com.         | ann@a.com | true
          Send it to jo.ann@a.com       | ann@a.com | false
          Send it to ann@a.com.au       | ann@a.com | false
          {"id":"ACC-1"}                | ACC-1     | true
          ACC-12 and ACC-1-B            | ACC-1     | false
          you see a mug 12              | mug 1     | false
          {"text":"one\\nACC-1"}        | ACC-1     | true
          {"path":"C:\\\\tmp"}          | C:\\tmp   | true
          请转账给ACC-1谢谢              | ACC-1     | true
          It costs 1,500                | 500       | false
          zip 00501                     | 00501     | true
          {"town":"Z\\u00fcrich"}       | Zürich    | true
          {"path":"a\\/b"}              | a/b       | true
          Mail jo+ann@a.com             | ann@a.com | false
          Delete /srv/app/old.log       | /srv/app  | false
          Delete /srv/app/ now          | /srv/app  | true
          See /orders/ACC-1/items       | ACC-1     | true
          """)
  void textIsFoundOnlyWhole(String text, String value, boolean found) {
    assertThat(WholeTokens.hasText(text, value)).isEqualTo(found);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Pay $12.50.        | 12.5 | true
          Pay 12.50          | 12   | false
          Pay 12.50          | 50   | false
          Pay 12,50          | 50   | false
          Pay 1,500          | 1500 | true
          Pay 1,500          | 1    | false
          {"sum":1.25E7}     | 12500000 | true
          ["a",100,200]      | 200  | true
          [total 1,500]      | 500  | false
          {"ids":[100,200]}  | 200  | true
          {"a":5,"b":6}      | 5    | true
          It is -5 outside   | 5    | false
          It is -5 outside   | -5   | true
          Order A-17         | 17   | false
          Order A-17         | -17  | false
          On 2026-05-09      | 2026 | false
          """)
  void aNumberIsFoundOnlyWhole(String text, BigDecimal value, boolean found) {
    assertThat(WholeTokens.hasNumber(text, value)).isEqualTo(found);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          No dry run today          | dryRun | true
          Unable to pay             | to     | false
          Argument "to" is wrong    | to     | true
          to must not be blank      | to     | true
          Missing parameter: from   | from   | true
          No reply from the bank    | from   | false
          """)
  void proseDoesNotNameAField(String text, String name, boolean named) {
    assertThat(WholeTokens.hasName(text, name)).isEqualTo(named);
  }
}
