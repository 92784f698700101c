"""Keeps an uploaded file between its preview and its confirmation."""

import hashlib
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

from django import forms
from django.conf import settings
from django.core import signing
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext

from audit.messages import Refusal, msg
from audit.pages import ReasonForm
from cases.authoring.files.limits import MAX_BYTES, check_size

KEPT_S = 24 * 3600
SALT = "cases.preview"


class ConfirmForm(ReasonForm):
    """`previewed` cleans to what the preview page signed, so nothing else can be confirmed."""

    previewed = forms.CharField(widget=forms.HiddenInput)

    @classmethod
    def of(cls, previewed: dict[str, Any], reason: str) -> "ConfirmForm":
        initial = {"previewed": signing.dumps(previewed, salt=SALT), "reason": reason}
        return cls(record=None, user=None, initial=initial)

    def clean_previewed(self) -> Any:
        try:
            return signing.loads(self.cleaned_data["previewed"], salt=SALT, max_age=KEPT_S)
        except signing.BadSignature as error:
            raise forms.ValidationError(gettext("This preview has expired. Start again.")) from error


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes

    @classmethod
    def of(cls, file: UploadedFile) -> "Upload":
        check_size(file.size or 0, MAX_BYTES)
        return cls(str(file.name), file.read())

    def keep(self) -> dict[str, str]:
        """Store the file, and return what `Upload.kept` needs to find it."""
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        for path in _folder().iterdir():
            with suppress(FileNotFoundError):  # Another request was faster.
                if path.stat().st_mtime < time.time() - KEPT_S:
                    path.unlink()
        (path := _folder() / uuid4().hex).write_bytes(self.data)
        return {"name": self.name, "id": path.name, "digest": hashlib.sha256(self.data).hexdigest()}

    @classmethod
    def kept(cls, name: str, id: str, digest: str) -> "Upload":
        with suppress(FileNotFoundError):
            data = (_folder() / id).read_bytes()
            if hashlib.sha256(data).hexdigest() == digest:
                return cls(name, data)
        raise Refusal("upload.gone", msg("The uploaded file is no longer here. Upload it again."))


def _folder() -> Path:
    return settings.FABEVAL_HOME / "uploads"


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        return [forms.FileField.clean(self, each, initial) for each in data or [None]]
