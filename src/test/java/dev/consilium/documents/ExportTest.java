package dev.consilium.documents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Base64;
import org.junit.jupiter.api.Test;

class ExportTest extends WithDocuments {
  private static final String NOISE = "aB3/".repeat(200);

  private static final String NOTEBOOK =
      """
      {"nbformat": 4, "metadata": {"loss": NaN, "language_info": {"name": "python"}}, "cells": [
       {"cell_type": "markdown", "source": ["# Load\\n", "![](data:image/png;base64,NOISE)"]},
       {"cell_type": "code", "execution_count": 7, "source": "plot(df)", "outputs": [
        {"output_type": "stream", "text": ["10%\\r", "100%\\n"]},
        {"data": {"image/png": "NOISE", "text/plain": ["<Figure size 640x480>"]}},
        {"data": {"text/html": "<b>p99</b> 80 ms<script>x()</script>", "text/plain": "<IPython.HTML object>"}},
        {"ename": "KeyError", "traceback": ["\\u001b[0;31mKeyError\\u001b[0m: 'id'"]}]}]}
      """
          .replace("NOISE", NOISE);

  @Test
  void aNotebookKeepsItsCellsAndTextOutput() {
    assertThat(read("stdin", NOTEBOOK.getBytes(UTF_8)))
        .isEqualTo(
            """
        [cell 1]
        # Load
        ![](data:image/png;base64,[encoded data left out])

        [cell 2, run 7]
        ```python
        plot(df)
        ```
        Output:
        100%
        [image left out]
        p99 80 ms
        KeyError: 'id'

        [Left out of this text: 1 encoded value and 1 image]""");
  }

  @Test
  void aBrokenNotebookGoesAsItIsWithoutItsEncodedOutput() {
    assertThat(read("load.ipynb", ("<<<<<<< HEAD\n" + NOTEBOOK).getBytes(UTF_8)))
        .startsWith("<<<<<<< HEAD")
        .contains("plot(df)")
        .doesNotContain("aB3/");
    assertThat(notes()).contains("not a valid notebook");
  }

  private static String export() throws IOException {
    return """
        Subject: Exported
        Content-Type: multipart/related;
         boundary="part"

        --part
        Content-Type: text/html; charset=UTF-8
        Content-Transfer-Encoding: quoted-printable

        <style>p {}</style><h2>Gr=C3=B6=C3=9Fe</h2><ol start=3D3><li>Dr=
        ain<ul><li><s>twice</s></ul></ol><pre>a
          b</pre><table><tr><th>Zone<th>Node<tr><td rowspan=3D2>EU<td>one<tr><td>two</table>
        <img src=3D"flow"><img src=3D"elsewhere.png" alt=3D"Map">
        --part
        Content-Type: application/octet-stream
        Content-Transfer-Encoding: base64
        Content-Location: file:///C:/flow

        PICTURE
        --part--
        """
        .replace("PICTURE", Base64.getEncoder().encodeToString(png()))
        .replace("\n", "\r\n");
  }

  @Test
  void aWikiExportGivesItsPageAndPictures() throws IOException {
    assertThat(read("page.doc", export().getBytes(UTF_8)))
        .isEqualTo(
            """
        ## Größe
        3. Drain
          - ~~twice~~
        ```
        a
          b
        ```

        | Zone | Node |
        |---|---|
        | EU | one |
        | EU | two |

        [picture 1][linked picture left out: Map]

        [Left out of this text: 1 linked picture]""");
    assertThat(attachment().pictures()).hasSize(1);

    byte[] cut = export().replace("--part--", "").getBytes(UTF_8);
    assertThatThrownBy(() -> read("page.doc", cut)).hasMessageContaining("cut short");
  }

  @Test
  void hiddenRowsCellsAndItemsOfAPageAreLeftOut() {
    String html =
        """
        <html><ul><li>Drain<li hidden>unseen<li style="text-decoration: line-through">Swap</ul>
        <table><tr><th>Zone<th>Node<tr style="display:none"><td>unseen<td>unseen
        <tr><td>EU<td hidden>unseen<tbody hidden><tr><td>unseen<td>unseen</table>
        """;

    assertThat(read("issues.xls", html.getBytes(UTF_8)))
        .contains("- Drain\n- ~~Swap~~", "| EU |", "4 hidden passages")
        .doesNotContain("unseen");
  }

  @Test
  void mailAndHtmlSourceStayAsTheyAre() throws IOException {
    byte[] html = "<html><p>Drain it</p></html>".getBytes(UTF_8);

    assertThat(read("bounce.eml", ("To: team\r\n" + export()).getBytes(UTF_8))).contains("Gr=C3");
    assertThat(read("index.html", html)).startsWith("<html>");
    assertThat(read("ticket.doc", html)).isEqualTo("Drain it");
  }
}
