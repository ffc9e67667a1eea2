import pytest

from timeline.news.editing import excerpt
from timeline.news.furniture import is_caption

NEWS = "Three of the four sirens failed on Tuesday, the authority said."


@pytest.mark.parametrize(
    "front",
    [
        "ELDERMOUTH — ",
        "ELDERMOUTH, Vale (AP) — ",
        "NEW HARROW (Reuters) - ",
        "SÃO BENTO — ",
        "Eldermouth , Vale -LRB- CNN -RRB- -- ",
        "Dam fails in the night Tuesday 14 March 2023 09.02 GMT ",
        "Photograph : Ana Reyes\\/AFP\\/Getty ",
        "(CNN) ",
        "BREAKING: ",
        "However, ",
    ],
)
def test_a_dateline_is_cut(front):
    assert excerpt(front + NEWS) == NEWS


@pytest.mark.parametrize(
    "text",
    [
        "Pell hid the report from the board, according to Sorvino.",
        "Pell hid the report from the board, the Herald reported.",
        "Conrad Pell (Independent): The report was never shown to me.",
        "Pell — Amara's oldest critic — resigned from the board on Friday.",
        "NATO — Europe's main alliance — met in Brussels on Friday.",
        "US - led forces entered the city on Friday , officials said .",
        "At 09:30 GMT Pell told the board that he would resign.",
        "Thousands queued to sign up for aid within four hours of the flood.",
        "Heavy rain contributed to this year's collapse of the spillway.",
        "Support for the mayor fell sharply after the flood.",
        "It was announced on Friday that the dam will be rebuilt.",
        "Pell said the board had acted “in good faith.”",
        "Tests found type A influenza in two of the evacuees.",
        "IT systems at the water authority failed on Tuesday.",
        "eBay removed listings of goods salvaged from the flood.",
        "The court said that Pell has a right to appeal, but lawyers doubt that he will.",
        "哈罗大坝的溢洪道周二坍塌，四千人被疏散。",
    ],
)
def test_news_is_left_whole_and_keeps_its_attribution(text):
    assert excerpt(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "Sign up for the Courier's morning newsletter to get the latest in your inbox.",
        "Get the latest news from the valley every single morning.",
        "Photo: A rescue boat passes the roof of a bus shelter.",
        "Mayor Judith Amara, left, greets volunteers at the shelter.",
        "A boat passes a flooded shop in Eldermouth. (AP Photo/Ana Reyes)",
        "Ana Reyes and Tom Vale contributed to this report.",
        "Vale TV host discusses the flood on 'Valley Tonight.'",
        "MAYOR BLASTS WATER CHIEF OVER SIRENS The town met on Friday.",
        "ELDERMOUTH, Vale (AP) —",
        "He said that it would never happen again.",
        "But the board did nothing for two years.",
        "The repairs had been put off twice, she said.",
        '"We lost everything that we owned," said Priya Raman.',
        'The mayor said: "We lost everything.',
        ", chairman of the board, said that he would stay.",
        "Why did the sirens not sound that night?",
        "Thousands evacuated as spillway fails",
        "Pell made the comments at a meeting of the board.",
        "Amara and Oyelaran pose for a photo in Eldermouth.",
        "Not so.",
        "The board met " + "and met " * 60 + "again.",
    ],
)
def test_furniture_and_fragments_are_struck_out(text):
    assert excerpt(text) is None


def test_a_glued_heading_is_cut():
    assert (
        excerpt("Dam fails in the night The spillway collapsed on Tuesday .")
        == "The spillway collapsed on Tuesday ."
    )


def test_a_headline_stands_when_it_is_the_whole_article():
    assert excerpt("Thousands evacuated as spillway fails", whole_article=True)


def test_a_dated_scene_in_the_present_tense_is_a_caption():
    assert is_caption("A woman carries her dog through the water on Tuesday.", "carries")
    assert is_caption("Volunteers fill sandbags in Eldermouth, March 14, 2023.", "fill")
    assert not is_caption("The spillway collapsed on March 14, 2023.", "collapsed")
