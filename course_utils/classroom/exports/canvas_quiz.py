"""A Canvas quiz in QTI 1.2, with a group of versions for each exercise."""

import io
import zipfile
from html import escape
from urllib.parse import quote
from xml.etree.ElementTree import Element

from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.exports import lms_questions
from course_utils.classroom.exports.lms_questions import Group, Version, child, number_text
from course_utils.classroom.exports.quiz_tasks import Choices

_RESPONSE = "response1"
_META_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"


def export(assignment: Assignment, choices: Choices) -> dict[str, bytes]:
    groups = lms_questions.groups(assignment, choices, _as_equation)
    # Canvas takes an import with the same identifier for a new version of the same quiz.
    name = "quiz_" + assignment.digest("canvas", [group.id for group in groups])[:24]
    documents = {
        "imsmanifest.xml": _manifest(name),
        f"{name}/{name}.xml": _assessment(name, assignment.title, groups),
        f"{name}/assessment_meta.xml": _settings(name, assignment.title, groups, choices.minutes),
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for path, root in documents.items():
            archive.writestr(
                zipfile.ZipInfo(path), lms_questions.xml_bytes(root), zipfile.ZIP_DEFLATED
            )
    return {"canvas-quiz.zip": packed.getvalue()}


def _as_equation(source: str, is_block: bool) -> str:
    """In the form that Canvas's own equation editor saves."""
    latex = escape(" ".join(source.split()))
    # Canvas decodes this address twice.
    address = quote(quote(" ".join(source.split()), safe=""), safe="")
    return (
        f'<img class="equation_image" title="{latex}" src="/equation_images/{address}?scale=1" '
        f'alt="LaTeX: {latex}" data-equation-content="{latex}">'
    )


def _manifest(name: str) -> Element:
    space = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    manifest = Element("manifest", identifier=f"{name}_manifest", xmlns=space)
    metadata = child(manifest, "metadata")
    child(metadata, "schema", "IMS Content")
    child(metadata, "schemaversion", "1.1.3")
    child(manifest, "organizations")
    resources = child(manifest, "resources")
    quiz = child(resources, "resource", identifier=name, type="imsqti_xmlv1p2")
    child(quiz, "file", href=f"{name}/{name}.xml")
    child(quiz, "dependency", identifierref=f"{name}_meta")
    path = f"{name}/assessment_meta.xml"
    settings = child(resources, "resource", identifier=f"{name}_meta", type=_META_TYPE, href=path)
    child(settings, "file", href=path)
    return manifest


def _settings(name: str, title: str, groups: list[Group], minutes: int | None) -> Element:
    quiz = Element("quiz", identifier=name, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
    settings = {
        "title": title,
        "quiz_type": "assignment",
        "points_possible": number_text(sum(group.points for group in groups)),
        "allowed_attempts": "1",
        "shuffle_answers": "true",
        # A student who finishes early must not be able to show others which answers were right.
        "hide_results": "always",
        "show_correct_answers": "false",
        "available": "false",
    }
    for tag, text in (settings | ({"time_limit": str(minutes)} if minutes else {})).items():
        child(quiz, tag, text)
    return quiz


def _assessment(name: str, title: str, groups: list[Group]) -> Element:
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    sections = child(
        child(root, "assessment", ident=name, title=title), "section", ident="root_section"
    )
    for number, group in enumerate(groups, 1):
        section = child(sections, "section", ident=f"{name}_{number}", title=group.title)
        selection = child(section, "selection_ordering/selection")
        child(selection, "selection_number", "1")
        child(selection, "selection_extension/points_per_item", number_text(group.points))
        for place, version in enumerate(group.versions, 1):
            _item(section, f"{name}_{number}_{place}", group, version)
    return root


def _item(section: Element, name: str, group: Group, version: Version) -> None:
    item = child(section, "item", ident=name, title=group.title)
    metadata = child(item, "itemmetadata/qtimetadata")
    kind = "numerical_question" if version.tolerance else "multiple_choice_question"
    for label, entry in (("question_type", kind), ("points_possible", number_text(group.points))):
        field = child(metadata, "qtimetadatafield")
        child(field, "fieldlabel", label)
        child(field, "fieldentry", entry)
    presentation = child(item, "presentation")
    child(presentation, "material/mattext", version.html, texttype="text/html")
    processing = child(item, "resprocessing")
    child(
        processing,
        "outcomes/decvar",
        maxvalue="100",
        minvalue="0",
        varname="SCORE",
        vartype="Decimal",
    )
    scoring = child(processing, "respcondition", **{"continue": "No"})
    condition = child(scoring, "conditionvar")
    child(scoring, "setvar", "100", action="Set", varname="SCORE")
    if version.tolerance:
        _numerical(presentation, condition, float(version.answers[0].text), version.tolerance)
    else:
        _multiple_choice(presentation, condition, name, version)


def _numerical(presentation: Element, condition: Element, right: float, tolerance: float) -> None:
    """Canvas gives full marks to every number that is listed, so only the right one is."""
    response = child(presentation, "response_str", ident=_RESPONSE, rcardinality="Single")
    child(child(response, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
    either = child(condition, "or")
    child(either, "varequal", number_text(right), respident=_RESPONSE)
    between = child(either, "and")
    child(between, "vargte", number_text(right - tolerance), respident=_RESPONSE)
    child(between, "varlte", number_text(right + tolerance), respident=_RESPONSE)


def _multiple_choice(
    presentation: Element, condition: Element, name: str, version: Version
) -> None:
    response = child(presentation, "response_lid", ident=_RESPONSE, rcardinality="Single")
    options = child(response, "render_choice")
    for place, answer in enumerate(version.answers, 1):
        label = child(options, "response_label", ident=f"{name}_option_{place}")
        child(label, "material/mattext", answer.text, texttype="text/html")
        if answer.share:
            child(condition, "varequal", label.attrib["ident"], respident=_RESPONSE)
