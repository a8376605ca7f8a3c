"""Django's admin, cut down to users and lock-outs. Characters and campaigns change only through their services."""

from typing import Any

from axes.admin import AccessAttemptAdmin
from axes.models import AccessAttempt
from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from questhall.accounts.backends import signed_in
from questhall.accounts.models import User
from questhall.http.errors import Forbidden
from questhall.live.publishing import recheck_access


class HostSite(admin.AdminSite):
    site_header = site_title = "Questhall"
    index_title = "Administration"

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """The site's own sign-in is the only one, so there is one lock-out."""
        if self.has_permission(request):
            return self.index(request)
        if request.user.is_authenticated:
            raise Forbidden("Only this site's hosts can manage its users.")
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))


site = HostSite()
site.register(AccessAttempt, AccessAttemptAdmin)


@admin.register(User, site=site)
class UserAdmin(auth.UserAdmin):  # type: ignore[type-arg]
    list_display = ("username", "email", "is_active", "is_staff", "date_joined", "last_login", "guest_until")
    list_filter = ("is_active", "is_staff", ("guest_until", admin.EmptyFieldListFilter))
    search_fields = ("username", "email")
    fieldsets = (
        (None, {"fields": ("username", "password", "email")}),
        ("Access", {"fields": ("is_active", "is_staff", "is_superuser")}),
        ("Dates", {"fields": ("date_joined", "last_login", "guest_until")}),
    )
    actions = ("deactivate", "reactivate")

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Never let the admin delete a user, as other people play in their campaigns."""
        return False

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        # A host can't shut themselves out.
        own = ("is_active", "is_staff", "is_superuser") if obj == request.user else ()
        return ("date_joined", "last_login", "guest_until", *own)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not obj.is_active:
            recheck_access(obj.pk)

    @admin.action(description="Deactivate: shut them out, and keep what they made", permissions=["change"])
    def deactivate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        others = list(users.exclude(pk=signed_in(request).pk).values_list("pk", flat=True))
        with transaction.atomic():
            User.objects.filter(pk__in=others).update(is_active=False)
            for user_id in others:
                recheck_access(user_id)
        self.message_user(request, f"Deactivated: {len(others)}.")

    @admin.action(description="Reactivate", permissions=["change"])
    def reactivate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self.message_user(request, f"Reactivated: {users.update(is_active=True)}.")
