from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.http import HttpRequest

from questhall.accounts.backends import confirm_password, signed_in
from questhall.accounts.models import USERNAME_TAKEN, User
from rules.fields import MAX_NAME

EMAIL_HELP = "Optional. Used only to reset your password, and for notifications if you ask for them."
PASSWORD_HELP = "At least 8 characters, and not a common one."
WRONG_PASSWORD = "That isn't your password."


class SignUpForm(auth.BaseUserCreationForm):  # type: ignore[type-arg]
    """Given a guest as its instance, it turns that guest into a full account."""

    class Meta:
        model = User
        fields = ("username", "email")
        field_classes = {"username": auth.UsernameField}
        help_texts = {"username": "Letters, digits and @ . + - _", "email": EMAIL_HELP}
        error_messages = {"username": {"unique": USERNAME_TAKEN}}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["username"] = ""
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].label, self.fields["password2"].help_text = "Password again", ""

    def save(self, commit: bool = True) -> User:
        self.instance.guest_until = None
        user: User = super().save(commit)
        return user


class SignInForm(auth.AuthenticationForm):
    error_messages = {**auth.AuthenticationForm.error_messages, "invalid_login": "Wrong username or password."}


class NewPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].label, self.fields["new_password2"].help_text = "New password again", ""


class ChangePasswordForm(NewPasswordForm, auth.PasswordChangeForm):
    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request

    def clean_old_password(self) -> str:
        return _confirmed(self.request, self.cleaned_data["old_password"])


class ResetPasswordForm(auth.PasswordResetForm):
    def get_users(self, email: str) -> Any:
        # Only a domain can have letters beyond ASCII. It is stored in lower case, and SQLite can't fold it.
        return super().get_users(User.objects.normalize_email(email))


class EmailForm(forms.Form):
    """It asks for the password, as whoever sets the address can then reset that."""

    email = forms.EmailField(label="Email address", max_length=254, required=False, help_text=EMAIL_HELP)
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(
            request.POST if request.method == "POST" else None, initial={"email": signed_in(request).email}
        )
        self.request = request

    def clean_email(self) -> str:
        return User.objects.normalize_email(self.cleaned_data["email"])

    def clean_password(self) -> str:
        return _confirmed(self.request, self.cleaned_data["password"])


def _confirmed(request: HttpRequest, password: str) -> str:
    if not confirm_password(request, password):
        raise forms.ValidationError(WRONG_PASSWORD)
    return password


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=MAX_NAME, required=False)
    read_only = forms.BooleanField(label="It can only read", required=False)
