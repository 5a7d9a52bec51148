"""The import and export pages."""

import io
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.contrib.admin import ModelAdmin
from django.contrib.admin.models import CHANGE, LogEntry
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.admin.access import access_of
from campaigns.admin.forms import catalog_choices
from campaigns.catalog.cells import COLUMNS, cells_of
from campaigns.catalog.formats import FORMATS, read_file
from campaigns.catalog.formats.text import ENCODINGS
from campaigns.catalog.importing import (
    StalePreviewError,
    import_rows,
    plan_import,
    stamp_of_plan,
    summarize,
)
from campaigns.catalog.problems import LIMITS, MOST_BYTES, BadEntries
from campaigns.catalog.table import Row
from campaigns.models import Entry

_SALT = "catalog import preview"
_FILE_SALT = "catalog import file"


class Previewed(NamedTuple):
    rows: list[Row]
    left_out: list[str]
    stamp: str


class Upload(NamedTuple):
    name: str
    data: bytes


class _CatalogForm(forms.Form):
    catalog = forms.ChoiceField()

    def __init__(self, catalogs: dict[str, str], *args: Any) -> None:
        super().__init__(*args)
        self.fields["catalog"] = forms.ChoiceField(choices=catalog_choices(catalogs))


class ExportForm(_CatalogForm):
    format = forms.ChoiceField(choices=[(suffix, suffix.upper()) for suffix in FORMATS])


class UploadForm(_CatalogForm):
    file = forms.FileField(help_text=f"CSV, XLSX or JSON, up to {LIMITS}.")
    encoding = forms.ChoiceField(choices={"": "Find it out"} | ENCODINGS, required=False)

    def clean_file(self) -> Upload:
        file = self.cleaned_data["file"]
        return Upload(file.name, file.read(MOST_BYTES + 1))


class RereadForm(_CatalogForm):
    """A text file travels with its preview, so that it can be read in another encoding."""

    file = forms.CharField()
    encoding = forms.ChoiceField(choices=ENCODINGS)

    @staticmethod
    def pack(upload: Upload) -> str:
        return signing.dumps((upload.name, upload.data.hex()), salt=_FILE_SALT, compress=True)

    def clean_file(self) -> Upload:
        try:
            name, data = signing.loads(self.cleaned_data["file"], salt=_FILE_SALT)
        except signing.BadSignature:
            raise forms.ValidationError("Choose the file again.") from None
        return Upload(name, bytes.fromhex(data))


class ConfirmForm(_CatalogForm):
    """The previewed rows travel with the page, so no upload is left lying on the server."""

    rows = forms.CharField()

    def clean_rows(self) -> Previewed:
        try:
            rows, left_out, stamp = signing.loads(self.cleaned_data["rows"], salt=_SALT)
        except signing.BadSignature:
            raise forms.ValidationError("Choose the file again.") from None
        return Previewed([Row(*row) for row in rows], left_out, stamp)


def export_view(admin: ModelAdmin[Entry], request: HttpRequest) -> HttpResponse:
    access = access_of(request)
    form = ExportForm(access.readable, request.GET or None)
    if not form.is_valid():
        return _page(admin, request, "export", form=form)
    key, suffix = form.cleaned_data["catalog"], form.cleaned_data["format"]
    entries = admin.get_queryset(request).filter(campaign=access.campaign(key))
    name = slugify(f"{access.readable[key]} {admin.opts.verbose_name_plural}")
    return HttpResponse(
        FORMATS[suffix].write(admin.model, map(cells_of, entries)),
        content_type=FORMATS[suffix].CONTENT_TYPE,
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.{suffix}")},
    )


def import_view(admin: ModelAdmin[Entry], request: HttpRequest) -> HttpResponse:
    catalogs = access_of(request).writable
    if not catalogs:
        raise PermissionDenied
    form = UploadForm(catalogs, request.POST or None, request.FILES or None)
    confirmed = ConfirmForm(catalogs, request.POST)
    try:
        if confirmed.is_valid():
            catalog, previewed = confirmed.cleaned_data["catalog"], confirmed.cleaned_data["rows"]
            return _import(admin, request, catalog, previewed)
        for source in (form, RereadForm(catalogs, request.POST)):
            if source.is_valid():
                return _read(admin, request, **source.cleaned_data)
    except BadEntries as error:
        form.errors["file"] = form.error_class(error.problems, field_id=form["file"].auto_id)
    return _page(admin, request, "import", form=form, columns=COLUMNS[admin.model])


def _read(
    admin: ModelAdmin[Entry], request: HttpRequest, catalog: str, file: Upload, encoding: str
) -> HttpResponse:
    table = read_file(admin.model, file.name, io.BytesIO(file.data), encoding)
    reading = table.encoding and {
        "encoding": table.encoding,
        "label": ENCODINGS[table.encoding],
        "choices": ENCODINGS,
        "file": RereadForm.pack(file),
    }
    return _preview(admin, request, catalog, table.rows, table.left_out, reading=reading)


def _preview(
    admin: ModelAdmin[Entry],
    request: HttpRequest,
    catalog: str,
    rows: list[Row],
    left_out: list[str],
    **context: Any,
) -> HttpResponse:
    access = access_of(request)
    changes = plan_import(admin.model, access.campaign(catalog), rows)
    previewed = [(row.label, row.typed) for row in rows], left_out, stamp_of_plan(changes)
    return _page(
        admin,
        request,
        "preview",
        catalog=catalog,
        catalog_name=access.writable[catalog],
        changes=changes,
        summary=summarize(changes),
        left_out=left_out,
        rows=signing.dumps(previewed, salt=_SALT, compress=True),
        **context,
    )


@transaction.atomic
def _import(
    admin: ModelAdmin[Entry], request: HttpRequest, catalog: str, previewed: Previewed
) -> HttpResponse:
    campaign = access_of(request).lock(catalog)
    try:
        changes = import_rows(admin.model, campaign, previewed.rows, previewed.stamp)
    except StalePreviewError:
        news = "Some of these entries have changed since your preview. Check this new one."
        messages.warning(request, f"Nothing was imported. {news}")
        return _preview(admin, request, catalog, previewed.rows, previewed.left_out)
    written = [change.entry for change in changes if change.outcome != "unchanged"]
    LogEntry.objects.log_actions(str(request.user.pk), written, CHANGE, "Imported from a file.")
    messages.success(request, f"Imported: {summarize(changes)}.")
    return redirect(f"admin:campaigns_{admin.opts.model_name}_changelist")


def _page(
    admin: ModelAdmin[Entry], request: HttpRequest, page: str, **context: Any
) -> HttpResponse:
    title = f"{page.title()} {admin.opts.verbose_name_plural}"
    context |= admin.admin_site.each_context(request) | {"opts": admin.opts, "title": title}
    return TemplateResponse(request, f"admin/catalog/{page}.html", context)
