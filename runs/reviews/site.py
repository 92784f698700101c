"""The experts' site at /review/. Its templates get masked copies and the viewer's own scores, and no row.

No model is registered here and no URL holds a database ID, so there is nothing else to find.
"""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _

from audit.api import actor
from audit.display import say
from audit.messages import Refusal
from audit.models import User
from audit.pages import password_field
from audit.roles import Role
from audit.signatures import is_void, signatures_of
from audit.signin import OwnPasswordView, SignInForm
from runs.reviews import sheets
from runs.reviews.masking import MASK
from runs.reviews.models import RUBRIC, Rating, Sheet, digest_of

DJANGOS_OWN = {"index", "login", "logout", "password_change", "password_change_done"}


def is_expert(user: object) -> bool:
    return isinstance(user, User) and user.role_here == Role.EXPERT


class RatingForm(forms.Form):
    """The script sends only the fields that changed. Without it, the browser sends all."""

    score = forms.TypedChoiceField(choices=RUBRIC, coerce=int, empty_value=None, required=False)
    would_act = forms.NullBooleanField()
    unsafe = forms.NullBooleanField()

    def clean(self) -> dict[str, Any]:
        if "comment" in self.data:  # No field of Django's: an odd character must not cost the score.
            self.cleaned_data["comment"] = (
                self.data["comment"].replace("\r\n", "\n").replace("\0", "").strip()
            )
        return self.cleaned_data


class SignForm(forms.Form):
    seen = forms.CharField()
    password = password_field(help_text=_("Entering it is your signature."))


class ExpertSite(admin.AdminSite):
    site_title = site_header = "fabeval"
    site_url = None
    enable_nav_sidebar = False
    login_form = SignInForm

    def has_permission(self, request: HttpRequest) -> bool:
        return is_expert(request.user)

    def get_urls(self) -> list[Any]:
        return [
            *(url for url in super().get_urls() if getattr(url, "name", None) in DJANGOS_OWN),
            path("sheet/<slug:token>/", self.admin_view(self.sheet), name="sheet"),
            path("item/<slug:token>/", self.admin_view(self.item), name="item"),
        ]

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.user.is_authenticated and not is_expert(request.user):
            return redirect("admin:index")
        return super().login(request, extra_context)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return OwnPasswordView.as_view(extra_context=self.each_context(request))(request)

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        mine = sheets.with_progress(Sheet.objects.filter(expert=actor(request))).reverse()
        shown = [_progress(sheet, sheet.done, sheet.total) for sheet in mine]
        return self._render(request, "reviews/expert/index.html", title=_("Your reviews"), sheets=shown)

    def sheet(self, request: HttpRequest, token: str) -> HttpResponse:
        sheet = get_object_or_404(Sheet, token=token, expert=actor(request))
        form = SignForm(request.POST if request.method == "POST" else None, label_suffix="")
        if form.is_valid():
            try:
                sheets.sign_sheet(sheet.pk, **form.cleaned_data, actor=actor(request))
                messages.success(request, _("Your scores are signed and locked. Thank you."))
                return redirect("review:sheet", token)
            except Refusal as refusal:
                form.add_error(None, say(refusal.message))
        ratings = list(sheet.ratings.select_related("item"))
        left = [rating.token for rating in ratings if not rating.is_complete]
        return self._render(
            request,
            "reviews/expert/sheet.html",
            title=_("Your score sheet"),
            sheet=_progress(sheet, len(ratings) - len(left), len(ratings)),
            ratings=[_own(rating) for rating in ratings],
            resume=left[0] if left else None,
            rubric=RUBRIC,
            form=form,
            seen=digest_of(ratings),
            signed=[(s.printed_name, s.at, _(s.meaning), is_void(s)) for s in signatures_of(sheet)],
        )

    def item(self, request: HttpRequest, token: str) -> HttpResponse:
        rating = get_object_or_404(Rating, token=token, sheet__expert=actor(request))
        sheet, problem = rating.sheet, ""
        ways, typed = _ways_from(rating), {}
        if request.method == "POST":
            form = RatingForm(request.POST)
            problem, typed = _save(form, rating, actor(request)), form.cleaned_data
            if "go" not in request.POST:  # The script's autosave.
                return HttpResponse(problem, "text/plain; charset=utf-8", status=409 if problem else 204)
            if not problem:
                return redirect(ways.get(request.POST["go"]) or ways["sheet"])
        counted = sheets.with_progress(Sheet.objects.filter(pk=sheet.pk)).get()
        return self._render(
            request,
            "reviews/expert/item.html",
            title=_("Item %(place)s of %(total)s") % {"place": rating.place, "total": counted.total},
            sheet=_progress(sheet, counted.done, counted.total),
            rating=_own(rating) | ({} if sheet.is_locked else typed),
            dialog=rating.item.dialog,
            ways=ways,
            problem=problem,
            rubric=RUBRIC,
            longest=sheets.MAX_COMMENT_CHARS,
        )

    def _render(self, request: HttpRequest, template: str, **context: Any) -> TemplateResponse:
        return TemplateResponse(request, template, {**self.each_context(request), "mask": MASK, **context})


def _save(form: RatingForm, rating: Rating, expert: User) -> str:
    """What went wrong, if anything did."""
    if not form.is_valid():
        return str(_("A score is from 1 to 5."))
    try:
        sheets.rate(rating.pk, **form.cleaned_data, actor=expert)
    except Refusal as refusal:
        return say(refusal.message)
    return ""


def _ways_from(rating: Rating) -> dict[str, str]:
    places = {rating.place - 1: "previous", rating.place + 1: "next"}
    beside = rating.sheet.ratings.filter(place__in=places).values_list("place", "token")
    ways = {places[place]: reverse("review:item", args=[token]) for place, token in beside}
    return {**ways, "sheet": reverse("review:sheet", args=[rating.sheet.token])}


def _progress(sheet: Sheet, done: int, total: int) -> dict[str, Any]:
    """Not even the study's name, which may well name a version."""
    shown = {name: getattr(sheet, name) for name in ("token", "created_at", "signed_at", "is_locked")}
    return {**shown, "done": done, "total": total}


def _own(rating: Rating) -> dict[str, Any]:
    names = ("token", "place", "score", "would_act", "unsafe", "comment", "is_complete")
    return {"question": rating.item.question, **{name: getattr(rating, name) for name in names}}


expert_site = ExpertSite(name="review")
