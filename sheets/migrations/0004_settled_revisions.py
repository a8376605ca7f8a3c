from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0003_fill_names_and_snapshots"),
    ]

    operations = [
        migrations.AddField(
            model_name="revision",
            name="settled",
            field=models.BooleanField(default=False, help_text="It moved items whose award has since been taken back."),
        ),
    ]
