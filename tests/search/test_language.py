"""What patterns mean on bracketed strings, how often they match, and in what order."""

import pickle

import pytest

from spacy_propbank import PatternError, PropBankError, TreePattern

# Each label is used once. b, d, f, g, j, l and m are words.
TREE = "(R (A b (C d)) (E f g (H (I j))) (K (l) m))"


def labels(pattern, tree=TREE, name=None, **options):
    matches = TreePattern(pattern).findall(tree, **options)
    nodes = (match[name] if name else match.node for match in matches)
    return " ".join(node.label if node else "-" for node in nodes)


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        ("E <", "f g H"),
        ("H >", "E"),
        ("E <<", "f g H I j"),
        ("I >>", "H E R"),
        ("R <<<", "b d f g j l m"),
        ("b <<<", ""),
        ("E <<<2", "g"),
        ("E <<<-1", "j"),
        ("E <<<4", ""),
        ("E <,", "f"),
        ("E <-", "H"),
        ("E <`", "H"),
        ("E <2", "g"),
        ("E <-3", "f"),
        ("E < -3", "f"),
        ("E <-4", ""),
        ("f >,", "E"),
        ("g >,", ""),
        ("H >-", "E"),
        ("g >2", "E"),
        ("g >-2", "E"),
        ("g >-1", ""),
        ("R >1", ""),
        ("H <:", "I"),
        ("E <:", ""),
        ("I >:", "H"),
        ("H >:", ""),
        ("H <<:", "I j"),
        ("j >>:", "I H"),
        ("R <<,", "A b"),
        ("E <<-", "H I j"),
        ("b >>,", "A R"),
        ("j >>`", "I H E"),
        ("E $", "A K"),
        ("R $", ""),
        ("f $+", "g"),
        ("H $.", ""),
        ("g $-", "f"),
        ("f $,", ""),
        ("f $++", "H g"),
        ("H $,,", "f g"),
        ("g .", "H I j"),
        ("d .", "E f"),
        ("m .", ""),
        ("l ,", "E H I j"),
        ("b ,", ""),
        ("g ..", "K l m H I j"),
        ("H ,,", "A b C d g f"),
        ("E ==", "E"),
        ("K <=", "K l m"),
        ("m :", "R A b C d E f g H I j K l m"),
        ("R <+(E|H)", "A E f g H I K"),
        ("R <+[!@E]", "A b C d E K l m"),
        ("R <+ /[AK]/", "A b C E K l m"),
        ("j >+(I)", "I H"),
        ("j >+(__)", "I H E R"),
        ("b .+(C|f)", "d g f E C"),
        ("l ,+(H)", "j I g H E"),
    ],
)
def test_relations(start, expected):
    assert labels(f"{start} __=other", name="other") == expected


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("A|K|Z", "A K"),
        ("/^[H-K]/", "H I K"),
        (r"/^(?i)[a-c&&[^b]]$/ | /\p{Ll}/ > K", "A C l m"),
        ("!/[a-zA-H]/", "R I K"),
        ("_ROOT_", "R"),
        ("!_ROOT_ < H|A", "E"),
        ("E < /[fg]/ < __", "E E E E E E"),
        ("E < f | < g & < z | < H", "E E"),
        ("E [< f | < g] [< H | > R]", "E E E E"),
        ("E (< f < g)", "E"),
        ("(E < z | < f) < g", "E"),
        ("E !< z", "E"),
        ("E ![< z | < y]", "E"),
        ("E ![< z | < f]", ""),
        ("E ![< z < y]", "E"),
        ("E !< (H !< I)", "E"),
        ("E < !f", "E E"),
        ("K | A | K < m", "A K K"),
        ("E < z | (K < l) | !__", "K"),
        ("E < z | (< f) | !< y", "E E"),
        ("__ <... { f ; g ; (H < I) }", "E"),
        ("E <... { f ; g }", ""),
        ("E !<... {g;f;H}", "E"),
        ("H\n\t< I", "H"),
        ("E <, __=x <1 =x", "E"),
        ("E <, __=x <2 =x", ""),
        ("E <, __=x < !=x", "E E"),
        ("E ?< z=x < =x", ""),
    ],
)
def test_matches_come_once_for_each_way(pattern, expected):
    assert labels(pattern) == expected


def test_unique_keeps_the_first_way_at_each_node():
    assert labels("A|E < __=x", name="x", unique=True) == "b f"


def test_an_optional_relation_is_tried_once_and_a_group_in_every_way():
    assert labels("A|E|K ?< /[f-l]/=x", name="x") == "- f l"
    assert labels("A|E ?[< f=x | < g=x]", name="x") == "- f g"
    assert labels("E ?(< /[fg]/=x < H)", name="x") == "f g"


def test_names_of_one_choice_do_not_leak_into_another():
    first, second = TreePattern("E < f=x | < g=y").findall(TREE)
    assert (str(first["x"]), first["y"], second["x"], str(second["y"])) == ("f", None, None, "g")
    assert "x" in first and "y" not in first
    with pytest.raises(KeyError):
        first["z"]


WRITTEN = """( (S (NP-SBJ-2 (NNS 雨) (-LRB- -LRB-)) (VP^S (VBD fell) (NP=3 (-NONE- *-2))
    (NP (-NONE- *-3)))) )"""


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("NP", "NP"),
        ("@NP|VP", "NP-SBJ-2 VP^S NP=3 NP"),
        ("@/^-.*-$/ !< __", "-LRB-"),
        ("NP-SBJ-2 << 雨", "NP-SBJ-2"),
        ("__ < -NONE-", "NP=3 NP"),
        ("ROOT", ""),
        ("/^NP/=a : (~a !== =a)", ""),
        ("NP=a : (@~a !== =a)", "NP NP"),
        (r"/^NP.*-(\d)$/#1%index : /^\*-(\d)/#1%index", "NP-SBJ-2"),
        (r"/^(NP).*(\d)$/#1%kind#2%index $ (/(.*)/#1%kind << /(\d)/#1%index)", "NP=3"),
    ],
)
def test_labels_are_matched_as_written(pattern, expected):
    assert labels(pattern, WRITTEN) == expected


def test_a_match_in_a_string_has_nodes_and_spans():
    (match,) = TreePattern(r"/^(VP)/#1%kind < (VBD < __=word)").findall(WRITTEN)
    assert str(match) == "(VP^S (VBD fell) (NP=3 (-NONE- *-2)) (NP (-NONE- *-3)))"
    assert match.text == match.span.text == "fell *-2 *-3"
    assert (match.span.start, match.variables) == (2, {"kind": "VP"})
    assert match["word"].parent == match.node.children[0]
    assert match["word"].span == match.span[:1]
    assert match.node.constituent is None


@pytest.mark.parametrize(
    ("tree", "head"),
    [
        ("(NP-SBJ (NP (NNP Ana)) (POS 's))", "POS"),
        ("(NP (NP-1 a) (PP b) (NP-2 c))", "NP-1"),
        ("(NP (NNS cups) (CC and) (NN tea))", "NNS"),
        ("(NP (NNS cups) (, ,) (CC and) (NN tea))", "NN"),
        ("(NP (DT a) (PRP b))", "PRP"),
        ("(PP (IN-1 out) (IN-2 of) (NP it))", "IN-2"),
        ("(VP (VBP do) (VBD did))", "VBD"),
        ("(FRAG (NP Yes) (. .))", "."),
        ("(UNKNOWN (A a) (B b))", "A"),
    ],
)
def test_heads_are_those_of_collins(tree, head):
    assert labels("_ROOT_ <# __=head", tree, "head") == labels("__ ># _ROOT_", tree) == head


def test_heads_reach_down_to_the_word():
    tree = "(S (NP (PRP It)) (VP (MD may) (VP (VB rain))))"
    assert labels("S <<# __=head", tree, "head") == "VP MD may"
    assert labels("rain >># __=phrase", tree, "phrase") == "VB VP"


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("→", "Expected a node"),
        ("NP <→", "but the pattern ends"),
        ("NP < →, < NN", "punctuation"),
        ("NP →NN", "Expected a relation or the end"),
        ("NP < (PP < IN→", r"'\)'"),
        ("NP [< NN→)", "']'"),
        ("NP < →/^N", "closing '/'"),
        ("NP < /a→)/", "regular expression is faulty"),
        ("NP <→0 NN", "counted from 1"),
        ("NP << →2 NN", "takes no number"),
        ("/(N)P/#→2%x", "no group 2"),
        ("NP=x < NN=→x", "given twice"),
        ("NP [< A=x | < B] < C=→x", "given twice"),
        ("NP !< (PP < IN=→x)", "can have no name"),
        ("NP < =→x < NN=x", "No node before"),
        ("NP < NN=x | < ~→x", "No node before"),
        ("NP →!?< NN", "both negated and optional"),
        ("→NP" + " < (NP" * 2000 + ")" * 2000, "nested too deeply"),
    ],
    ids=lambda text: text[:20],
)
def test_an_error_points_at_its_place(marked, cause):
    with pytest.raises(PatternError, match=cause) as raised:
        TreePattern(marked.replace("→", ""))
    assert raised.value.position == marked.index("→")
    assert str(raised.value).endswith("\n  " + " " * marked.index("→") + "^")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Dogs bark.", "parse it first"),
        ("(A b)\n(A (B c)", r"line 2: .* lacks a '\)'"),
        ("(A b))", "closes nothing"),
        ("(A b) c", "outside any tree"),
        (["(A b)"], "not a list"),
    ],
)
def test_what_is_no_tree_is_refused(text, cause):
    with pytest.raises(PropBankError, match=cause):
        TreePattern("A").findall(text)


def test_a_string_may_hold_any_number_of_trees():
    assert labels("_ROOT_", "\ufeff(A a)(B b)\r\n(())\n(\nC c)") == "A B C"
    assert labels("__", " ") == ""


@pytest.mark.parametrize(
    "relation",
    ["<< end", "<<- end", "<<# (w >> S)", "<+(S) end", "<, (W .+(W) end)", "<<< (end ,, w)"],
)
def test_no_depth_meets_a_recursion_limit(relation):
    tree = "(S (W w) " * 2000 + "end" + ")" * 2000
    pattern = TreePattern(f"_ROOT_ {relation}")
    (match,) = pattern.findall(tree, unique=True)
    assert str(match) == tree
    assert len(match.span) == 2001


def test_a_pattern_may_be_long_and_be_pickled():
    pattern = pickle.loads(pickle.dumps(TreePattern("H" + " < I" * 2000)))
    assert len(pattern.findall(TREE)) == 1
