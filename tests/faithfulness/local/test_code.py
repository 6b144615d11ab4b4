import pytest

from harness.faithfulness.local.code import block_verdict, inline_fault
from harness.records.passage import Passage

DOCS = [
    Passage(
        id="docs",
        text="Set `ACME_TOKEN`, make a `Client(max_retries=3)` and call `client.search(query, top_k=5)`. In config.yaml"
        " set `log_level: debug`. Deploy with `acme deploy <app> --region eu`. Cancel with `DELETE /v2/jobs/{id}`.",
    )
]


@pytest.mark.parametrize(
    ("language", "code", "lacking"),
    [
        (
            "python",
            'import os\nc = Client(max_retries=int(os.getenv("ACME_TOKEN")))\nprint(c.search("a"))  # run()',
            None,
        ),
        ("python", 'client.query("cats")', "query"),
        ("python", 'client.search("cats", limit=3)', "limit"),
        ("js", "const c = new Client({ retries: 3 });", "retries"),
        ("yaml", "verbosity: debug", "verbosity"),
        ("yaml", "log_level: verbose", "verbose"),
        ("yaml", "log_level: debug", None),
        ("bash", "$ cd shop && acme deploy shop --region eu\nDone in 3 s", None),
        ("bash", "acme deploy shop --zone eu", "--zone"),
        ("", "acme publish shop", "acme publish"),
        ("sh", "export ACME_KEY=abc", "ACME_KEY"),
        ("http", "DELETE /v2/jobs/7/stop", "/stop"),
    ],
)
def test_a_block_is_flagged_for_what_the_sources_lack(language, code, lacking):
    claim = block_verdict(f"```{language}\n{code}\n```", DOCS, "")
    assert (claim.verdict, lacking and claim.reason) == (
        ("not_found", f"No passage has `{lacking}`.") if lacking else ("supported", None)
    )


def test_boilerplate_alone_is_no_claim():
    assert block_verdict("```bash\npip install widgets\ncd widgets\n```", DOCS, "") is None


def test_code_within_a_sentence_is_checked_too():
    texts = ("Pass `--region` to `acme deploy`.", "Pass --area to it.", "Set `max_tries`.")
    assert [bool(inline_fault(text, DOCS, "")) for text in texts] == [False, True, True]
