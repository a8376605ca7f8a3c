from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("live", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="counter",
            name="restored_at",
            field=models.DateTimeField(help_text="Versions and numbers from before it may be given again.", null=True),
        ),
    ]
