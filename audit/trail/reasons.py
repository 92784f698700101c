"""The reasons that fabeval gives by itself: stored in English, and shown in the reader's language."""

from django.utils.translation import pgettext, pgettext_lazy

OWN_REASONS = [
    pgettext_lazy("reason", "A later version was tried on the case"),
    pgettext_lazy("reason", "A scheduled run ended"),
    pgettext_lazy("reason", "Added from the command line"),
    pgettext_lazy("reason", "Added through the API"),
    pgettext_lazy("reason", "All answers are graded"),
    pgettext_lazy("reason", "Answers entered in the site"),
    pgettext_lazy("reason", "As the directory has it"),
    pgettext_lazy("reason", "Backed up from the command line"),
    pgettext_lazy("reason", "Blind review"),
    pgettext_lazy("reason", "Changed their own password"),
    pgettext_lazy("reason", "Decided again after a ruling"),
    pgettext_lazy("reason", "Decided by a qualified judge"),
    pgettext_lazy("reason", "Derived from the release suites"),
    pgettext_lazy("reason", "Drafts requested"),
    pgettext_lazy("reason", "Export requested"),
    pgettext_lazy("reason", "Tool trials derived"),
    pgettext_lazy("reason", "Imported from the command line"),
    pgettext_lazy("reason", "Exported from the command line"),
    pgettext_lazy("reason", "fabeval's default policy"),
    pgettext_lazy("reason", "First use of this service account"),
    pgettext_lazy("reason", "Graded again from the command line"),
    pgettext_lazy("reason", "Graded automatically"),
    pgettext_lazy("reason", "Judge measured"),
    pgettext_lazy("reason", "Observed in production"),
    pgettext_lazy("reason", "Password entered"),
    pgettext_lazy("reason", "Proof requested"),
    pgettext_lazy("reason", "Registered from the command line"),
    pgettext_lazy("reason", "Registered through the API"),
    pgettext_lazy("reason", "Restored from the command line"),
    pgettext_lazy("reason", "Rotated from the command line"),
    pgettext_lazy("reason", "Run requested"),
    pgettext_lazy("reason", "Run started"),
    pgettext_lazy("reason", "Sample data for the demo"),
    pgettext_lazy("reason", "Set from the command line"),
    pgettext_lazy("reason", "Signed on with the company's account"),
    pgettext_lazy("reason", "Suggestions requested"),
    pgettext_lazy("reason", "The candidate may no longer serve"),
    pgettext_lazy("reason", "The shipped checklist"),
    pgettext_lazy("reason", "The shipped policy"),
    pgettext_lazy("reason", "Tuned from the command line"),
    pgettext_lazy("reason", "Variants derived"),
]


def reason_shown(reason: str) -> str:
    """The context keeps any other reason as it was typed, even if the site has the same words elsewhere."""
    return pgettext("reason", reason)
