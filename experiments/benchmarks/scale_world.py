"""Any number of help-desk cases for scale.py, and the scripted generator and judge that serve them.

    python -m experiments.benchmarks.scale_world write FOLDER COUNT
    python -m experiments.benchmarks.scale_world serve

There are only 39 topics, and copies of them would be served from caches. So each copy has a made-up word of its own,
which follows the commonest words of every text. The generator reads past that word, and writes it in its answers.
"""

import argparse
import json
import random
import re
from collections import deque
from pathlib import Path

from experiments.benchmarks.diagnosis_llm import WORLD, helpdesk, judge
from tests.doubles import judge_reply
from tests.server import Server

DESKS = helpdesk.build(WORLD, "causes", "reference", seed=0)
COMMON_WORD = re.compile(r"\b(?:the|to|and|you)(?= )")
MADE_UP_WORD = re.compile(r" (zq[a-j]+)\b")
TEXT_FIELDS = ("text", "content", "answer", "reference", "said", "should_say", "fact")
DIGITS, LETTERS = "0123456789", "abcdefghij"


def word_of(number):
    return "zq" + str(number).translate(str.maketrans(DIGITS, LETTERS))


def desk_of(word):
    return DESKS[int(word[2:].translate(str.maketrans(LETTERS, DIGITS))) % len(DESKS)]


def with_word(value, word, field="text"):
    """A text, or the texts in some JSON, with the made-up word put in."""
    if isinstance(value, dict):
        return {name: with_word(item, word, name) for name, item in value.items()}
    if isinstance(value, list):
        return [with_word(item, word, field) for item in value]
    return COMMON_WORD.sub(rf"\g<0> {word}", value) if value and field in TEXT_FIELDS else value


def case(number):
    word = word_of(number)
    copy = with_word(desk_of(word).case, word)
    return copy | {"id": f"{copy['id']}-{number}", "query": f"{copy['query']} {word}"}


def prompt_of(case):
    passages = (case["prompt"]["passage"].format(label=n, text=p["text"]) for n, p in enumerate(case["context"], 1))
    return case["prompt"]["user"].format(context="\n\n".join(passages), query=case["query"])


def generated(prompt):
    word = MADE_UP_WORD.findall(prompt)[-1]
    return with_word(desk_of(word).reply(MADE_UP_WORD.sub("", prompt), random), word)


def answered_again(case):
    return case | {"answer": generated(prompt_of(case))}


def reviewed(case):
    """Each line of the answer has a label. The labels only have to differ: no accuracy is read from them."""
    lines = [line for line in case["answer"].splitlines() if len(line) > 30]
    labels = [{"text": line, "verdict": "supported" if "[" in line else "not_found"} for line in lines]
    return case | {"review": {"claims": labels}}


def traced(case):
    """As Langfuse exports it."""
    system, user = {"role": "system", "content": case["prompt"]["system"]}, {"role": "user", "content": prompt_of(case)}
    search = {"type": "RETRIEVER", "input": case["query"], "output": case["context"] + case["retrieved"]}
    call = {"type": "GENERATION", "input": [system, *case["history"], user], "output": case["answer"]}
    return {"id": case["id"], "observations": [search, call]}


def crowded(passages):
    """One case, filled up to so many passages with those of other topics."""
    first = case(0)
    others = {passage["id"]: passage for number in range(1, passages) for passage in case(number)["context"]}
    return first | {"context": [*first["context"], *others.values()][:passages]}


def write(folder, count):
    folder.mkdir(parents=True)
    forms = {"again": answered_again, "reviewed": reviewed, "traces": traced}
    counts = {"cases": count, "fifth": count // 5, "tenth": count // 10} | dict.fromkeys(forms, count)
    for name, number in counts.items():
        with (folder / f"{name}.jsonl").open("w") as file:
            file.writelines(json.dumps(forms.get(name, dict)(case(n))) + "\n" for n in range(number))
    (folder / "one.json").write_text(json.dumps(crowded(count // 20)))


def reply(request):
    if request["model"] == "simulated":
        return generated(request["prompt"])
    if '"items"' in request["messages"][-1]["content"]:
        return judge_reply(request)
    word = MADE_UP_WORD.findall(request["prompt"])[-1]
    return json.dumps(with_word(json.loads(judge(desk_of(word), request)), word))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=["write", "serve"])
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("count", type=int, nargs="?")
    options = parser.parse_args()
    random.seed(0)
    if options.action == "write":
        write(options.folder, options.count)
        return
    server = Server(reply)
    server.requests = deque(maxlen=0)
    print(server.url, flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main()
