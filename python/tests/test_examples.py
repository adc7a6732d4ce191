"""The guide's page on Python, and the example notebook."""

import re

import nbclient
import nbformat


def test_the_guides_examples_run(root, capsys):
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/guide/use-python.md").read_text(), re.DOTALL)
    exec("\n".join(blocks), {})
    printed = capsys.readouterr().out
    assert "Favours the British side" in printed
    assert "did you mean `turns`?" in printed


def test_the_notebook_prices_naval_gunfire_and_the_elefants(root, monkeypatch):
    monkeypatch.setenv("PLAYOUTS", "40")
    notebook = nbformat.read(root / "examples/price-variants.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell('print(prices.select("arm", "printed").rows())'))
    nbclient.execute(notebook, kernel_name="python3")
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert outputs[-1].text == "[('naval-gunfire', 2), ('elefants', 4)]\n"
    assert any(output.get("data", {}).get("text/html", "").startswith("<iframe") for output in outputs)
