"""Which of a question's tasks is one student's."""

import hashlib
import json
import unicodedata

from .givens import Givens


def plain_id(student_id: object) -> str:
    """An ID without the differences that typing makes: case, spaces and full-width digits."""
    return "".join(unicodedata.normalize("NFKC", str(student_id)).casefold().split())


def pick(salt: str, student_id: object, pool_key: str, pool_size: int) -> int:
    text = json.dumps([salt, plain_id(student_id), pool_key])
    return int.from_bytes(hashlib.sha256(text.encode()).digest()) % pool_size


def task_digest(words: str, givens: Givens) -> str:
    """Names a task on its saved card, so that the grader can tell which task the student saw."""
    return digest([words, givens])


def digest(content: object) -> str:
    return hashlib.sha256(ascii(content).encode()).hexdigest()[:12]
