from celery import shared_task

from discussions.actions.mail import send_due_mail
from discussions.actions.voiding import void_pending


@shared_task
def send_notification_mail() -> None:
    send_due_mail()


@shared_task
def void_votes() -> None:
    void_pending()
