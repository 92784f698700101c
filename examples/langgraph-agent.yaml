connector: http
url: http://127.0.0.1:8100/ask
request: {messages: "{{messages}}"}
reply_path: $.answer
callback: true
