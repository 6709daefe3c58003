<?xml version="1.0" encoding="utf-8"?>
<resources>
  <string name="title" formatted="false">{{title}}</string>
  <string name="version" formatted="false">{{version}}</string>
  <color name="background">{{background}}</color>
  <!-- Not a Fullscreen theme, under which the keyboard would cover the page. The activity hides the bars. -->
  <style name="Game" parent="@android:style/Theme.Material.NoActionBar">
    <item name="android:windowBackground">@color/background</item>
  </style>
</resources>
