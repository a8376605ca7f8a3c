from typing import Any

from django import forms
from django.contrib.auth import forms as auth

from questhall.accounts.models import User
from rules.fields import MAX_NAME

EMAIL_HELP = "Optional. Used only to reset your password."


class SignUpForm(auth.BaseUserCreationForm):  # type: ignore[type-arg]
    """Given a guest as its instance, it turns that guest into a full account."""

    class Meta:
        model = User
        fields = ("username", "email")
        field_classes = {"username": auth.UsernameField}
        help_texts = {"username": "Letters, digits and @ . + - _", "email": EMAIL_HELP}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["username"] = ""
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].label, self.fields["password2"].help_text = "Password again", ""

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(username__iexact=username).exists():
            raise forms.ValidationError("That username is taken.")
        return username

    def save(self, commit: bool = True) -> User:
        self.instance.guest_until = None
        user: User = super().save(commit)
        return user


class SignInForm(auth.AuthenticationForm):
    error_messages = {**auth.AuthenticationForm.error_messages, "invalid_login": "Wrong username or password."}


class EmailForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("email",)
        help_texts = {"email": EMAIL_HELP}


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=MAX_NAME, required=False)
    read_only = forms.BooleanField(label="It can only read", required=False)
