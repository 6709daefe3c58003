# The one screen of a packed game: a WebView that shows assets/index.html.
#
# It is written in smali, Android's assembly language, because Debian has no compiler from Java to dex. Each call exists
# in API level 24.
.class public final Lbrio/GameActivity;
.super Landroid/app/Activity;
.implements Landroid/webkit/ValueCallback;

.field private page:Landroid/webkit/WebView;
.field private bridge:Lbrio/Bridge;

.method public constructor <init>()V
    .locals 0
    invoke-direct {p0}, Landroid/app/Activity;-><init>()V
    return-void
.end method

.method protected onCreate(Landroid/os/Bundle;)V
    .locals 2
    invoke-super {p0, p1}, Landroid/app/Activity;->onCreate(Landroid/os/Bundle;)V
    invoke-virtual {p0}, Landroid/app/Activity;->getWindow()Landroid/view/Window;
    move-result-object v0
    const/16 v1, 0x80 # FLAG_KEEP_SCREEN_ON, which needs no permission
    invoke-virtual {v0, v1}, Landroid/view/Window;->addFlags(I)V
    const/4 v0, 0x3 # STREAM_MUSIC
    invoke-virtual {p0, v0}, Landroid/app/Activity;->setVolumeControlStream(I)V

    new-instance v0, Lbrio/Bridge;
    invoke-direct {v0, p0}, Lbrio/Bridge;-><init>(Landroid/app/Activity;)V
    iput-object v0, p0, Lbrio/GameActivity;->bridge:Lbrio/Bridge;

    # A game that Android restores gets its first intent again, and that link has been seen.
    if-nez p1, :show
    invoke-virtual {p0}, Landroid/app/Activity;->getIntent()Landroid/content/Intent;
    move-result-object v1
    invoke-virtual {v0, v1}, Lbrio/Bridge;->receive(Landroid/content/Intent;)V

    :show
    invoke-direct {p0}, Lbrio/GameActivity;->makePage()Landroid/webkit/WebView;
    move-result-object v0
    iput-object v0, p0, Lbrio/GameActivity;->page:Landroid/webkit/WebView;
    invoke-direct {p0, v0}, Lbrio/GameActivity;->show(Landroid/view/View;)V
    const-string v1, "file:///android_asset/index.html"
    invoke-virtual {v0, v1}, Landroid/webkit/WebView;->loadUrl(Ljava/lang/String;)V
    return-void
.end method

.method private makePage()Landroid/webkit/WebView;
    .locals 4
    new-instance v0, Landroid/webkit/WebView;
    invoke-direct {v0, p0}, Landroid/webkit/WebView;-><init>(Landroid/content/Context;)V
    const/4 v2, 0x0
    const/4 v3, 0x1
    # Transparent, so that the theme's colour shows while it loads.
    invoke-virtual {v0, v2}, Landroid/webkit/WebView;->setBackgroundColor(I)V

    invoke-virtual {v0}, Landroid/webkit/WebView;->getSettings()Landroid/webkit/WebSettings;
    move-result-object v1
    invoke-virtual {v1, v3}, Landroid/webkit/WebSettings;->setJavaScriptEnabled(Z)V
    invoke-virtual {v1, v2}, Landroid/webkit/WebSettings;->setMediaPlaybackRequiresUserGesture(Z)V
    # The app's own assets can be read all the same.
    invoke-virtual {v1, v2}, Landroid/webkit/WebSettings;->setAllowFileAccess(Z)V
    invoke-virtual {v1, v2}, Landroid/webkit/WebSettings;->setAllowContentAccess(Z)V

    new-instance v1, Lbrio/Navigation;
    invoke-direct {v1}, Lbrio/Navigation;-><init>()V
    invoke-virtual {v0, v1}, Landroid/webkit/WebView;->setWebViewClient(Landroid/webkit/WebViewClient;)V
    iget-object v1, p0, Lbrio/GameActivity;->bridge:Lbrio/Bridge;
    const-string v2, "brioAndroid"
    invoke-virtual {v0, v1, v2}, Landroid/webkit/WebView;->addJavascriptInterface(Ljava/lang/Object;Ljava/lang/String;)V
    return-object v0
.end method

# The frame's padding keeps the page clear of a camera's cutout and of the keyboard. A WebView ignores its own.
.method private show(Landroid/view/View;)V
    .locals 2
    new-instance v0, Landroid/widget/FrameLayout;
    invoke-direct {v0, p0}, Landroid/widget/FrameLayout;-><init>(Landroid/content/Context;)V
    const/4 v1, 0x1
    invoke-virtual {v0, v1}, Landroid/view/View;->setFitsSystemWindows(Z)V
    invoke-virtual {v0, p1}, Landroid/view/ViewGroup;->addView(Landroid/view/View;)V
    invoke-virtual {p0, v0}, Landroid/app/Activity;->setContentView(Landroid/view/View;)V
    invoke-virtual {p1}, Landroid/view/View;->requestFocus()Z
    return-void
.end method

# The system's bars come back whenever another window has been in front.
.method public onWindowFocusChanged(Z)V
    .locals 2
    invoke-super {p0, p1}, Landroid/app/Activity;->onWindowFocusChanged(Z)V
    if-eqz p1, :done
    invoke-virtual {p0}, Landroid/app/Activity;->getWindow()Landroid/view/Window;
    move-result-object v0
    invoke-virtual {v0}, Landroid/view/Window;->getDecorView()Landroid/view/View;
    move-result-object v0
    # IMMERSIVE_STICKY, LAYOUT_FULLSCREEN, LAYOUT_HIDE_NAVIGATION, FULLSCREEN and HIDE_NAVIGATION
    const/16 v1, 0x1606
    invoke-virtual {v0, v1}, Landroid/view/View;->setSystemUiVisibility(I)V
    :done
    return-void
.end method

# This hides the page, whose time and sound then stand still.
.method protected onPause()V
    .locals 1
    iget-object v0, p0, Lbrio/GameActivity;->page:Landroid/webkit/WebView;
    invoke-virtual {v0}, Landroid/webkit/WebView;->onPause()V
    invoke-super {p0}, Landroid/app/Activity;->onPause()V
    return-void
.end method

.method protected onResume()V
    .locals 1
    invoke-super {p0}, Landroid/app/Activity;->onResume()V
    iget-object v0, p0, Lbrio/GameActivity;->page:Landroid/webkit/WebView;
    invoke-virtual {v0}, Landroid/webkit/WebView;->onResume()V
    return-void
.end method

.method protected onDestroy()V
    .locals 1
    iget-object v0, p0, Lbrio/GameActivity;->page:Landroid/webkit/WebView;
    invoke-virtual {v0}, Landroid/webkit/WebView;->destroy()V
    invoke-super {p0}, Landroid/app/Activity;->onDestroy()V
    return-void
.end method

# The page fetches the link, so that no text from outside is ever part of a script.
.method protected onNewIntent(Landroid/content/Intent;)V
    .locals 3
    invoke-super {p0, p1}, Landroid/app/Activity;->onNewIntent(Landroid/content/Intent;)V
    iget-object v0, p0, Lbrio/GameActivity;->bridge:Lbrio/Bridge;
    invoke-virtual {v0, p1}, Lbrio/Bridge;->receive(Landroid/content/Intent;)V
    iget-object v0, p0, Lbrio/GameActivity;->page:Landroid/webkit/WebView;
    const-string v1, "onAndroidLink()"
    const/4 v2, 0x0
    invoke-virtual {v0, v1, v2}, Landroid/webkit/WebView;->evaluateJavascript(Ljava/lang/String;Landroid/webkit/ValueCallback;)V
    return-void
.end method

.method public onBackPressed()V
    .locals 2
    iget-object v0, p0, Lbrio/GameActivity;->page:Landroid/webkit/WebView;
    const-string v1, "onAndroidBack()"
    invoke-virtual {v0, v1, p0}, Landroid/webkit/WebView;->evaluateJavascript(Ljava/lang/String;Landroid/webkit/ValueCallback;)V
    return-void
.end method

# The page's answer to Back. A page that has failed answers "null", and so cannot trap the player.
.method public onReceiveValue(Ljava/lang/Object;)V
    .locals 1
    const-string v0, "true"
    invoke-virtual {v0, p1}, Ljava/lang/String;->equals(Ljava/lang/Object;)Z
    move-result v0
    if-nez v0, :done
    const/4 v0, 0x1
    invoke-virtual {p0, v0}, Landroid/app/Activity;->moveTaskToBack(Z)Z
    :done
    return-void
.end method

# The only request is Bridge.saveFile's.
.method protected onActivityResult(IILandroid/content/Intent;)V
    .locals 2
    const/4 v0, -0x1 # RESULT_OK
    if-ne p2, v0, :done
    if-eqz p3, :done
    invoke-virtual {p3}, Landroid/content/Intent;->getData()Landroid/net/Uri;
    move-result-object v1
    iget-object v0, p0, Lbrio/GameActivity;->bridge:Lbrio/Bridge;
    invoke-virtual {v0, v1}, Lbrio/Bridge;->writeFile(Landroid/net/Uri;)V
    :done
    return-void
.end method
