import pytest

from tests.formats.replays.builders import LAYOUT, WIN, avf, mvf_096, mvf_2007, rawvf, rmv
from xdemineur_py.formats.replays.names import decode_name
from xdemineur_py.formats.table import read

WESTERN = [
    *("Müller", "Zoé", "Émile", "Conceição", "CONCEIÇÃO", "Jääskeläinen", "Þórður", "Größe"),
    *("O\u2019Brien", "Åsa Öberg", "José María", "Søren", "Ann ©", "François Lefèvre"),
]
# The first three are good UTF-8 too, once they are in the Chinese code page.
CHINESE = [
    *("谢伟", "郑", "陆伟", "张三", "王", "郭蔚嘉", "鞠泽恩"),
    *("Tom王", "李abc", "Zhou Dan(周丹)", "王喆", "鑫鑫", "Tom鑫", "張砷鎵"),
]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (WESTERN, "cp1252"),
        (CHINESE, "gbk"),
        ([*WESTERN, *CHINESE, "Зоя", "анна", "Paweł", "Ștefan", "Νίκος", "민준", ""], "utf-8"),
    ],
)
def test_a_name_comes_out_right(names, encoding):
    assert [decode_name(name.encode(encoding)) for name in names] == names


@pytest.mark.parametrize("make", [avf, rmv, rawvf, mvf_096, mvf_2007])
def test_in_each_format_that_does_not_say(make):
    for name, encoding in [("Müller", "cp1252"), ("张三", "gbk"), ("Zoé 山田", "utf-8")]:
        assert read(make(LAYOUT, WIN, 700, name=name.encode(encoding))).record.facts.player == name
